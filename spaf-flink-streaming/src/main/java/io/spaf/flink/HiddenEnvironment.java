package io.spaf.flink;

import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.io.network.netty.InboundChannelHandlerFactory;
import org.apache.flink.runtime.rest.handler.util.HandlerUtils;
import org.apache.flink.runtime.rest.messages.ErrorResponseBody;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.channel.SimpleChannelInboundHandler;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpRequest;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpResponseStatus;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.QueryStringDecoder;

/**
 * Withholds the pages of an embedded cluster that show its JVM's options. That JVM is the application's, and any setting,
 * such as a password, may have come as {@code -D}. Flink finds this class as a service.
 */
public final class HiddenEnvironment implements InboundChannelHandlerFactory {
    static final ConfigOption<Boolean> ENABLED =
            ConfigOptions.key("spaf.hide-environment").booleanType().defaultValue(false);

    @Override
    public int priority() {
        return 0;
    }

    @Override
    public Optional<ChannelHandler> createHandler(Configuration configuration, Map<String, String> headers) {
        return configuration.get(ENABLED) ? Optional.of(new Refusal(headers)) : Optional.empty();
    }

    private static final class Refusal extends SimpleChannelInboundHandler<HttpRequest> {
        private final Map<String, String> headers;

        Refusal(Map<String, String> headers) {
            this.headers = headers;
        }

        @Override
        public boolean acceptInboundMessage(Object message) {
            return message instanceof HttpRequest request
                    && new QueryStringDecoder(request.uri()).path().contains("/environment");
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the answer.
        protected void channelRead0(ChannelHandlerContext channel, HttpRequest request) {
            HandlerUtils.sendErrorResponse(
                    channel,
                    request,
                    new ErrorResponseBody("The application's JVM options are not shown, as they may hold secrets."),
                    HttpResponseStatus.FORBIDDEN,
                    headers);
        }
    }
}
