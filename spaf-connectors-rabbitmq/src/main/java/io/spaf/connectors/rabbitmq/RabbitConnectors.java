package io.spaf.connectors.rabbitmq;

import com.typesafe.config.Config;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorsProvider;
import io.spaf.spi.Settings;
import io.spaf.spi.SinkConnector;
import io.spaf.spi.SourceConnector;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Provides {@code type = rabbitmq}. */
public final class RabbitConnectors implements ConnectorsProvider {
    private static final int DEFAULT_PREFETCH = 10_000;
    private static final Duration USUAL_CONSUMER_TIMEOUT = Duration.ofMinutes(30);
    private static final Duration MAX_EXPIRY = Duration.ofDays(3_650);

    @Override
    public String type() {
        return "rabbitmq";
    }

    @Override
    public SourceConnector createSource(ConnectorBlock block) {
        Settings settings = allow(block, "prefetch", "consumer-timeout");
        String queue = settings.string("queue");
        int prefetch = settings.positiveInt("prefetch", DEFAULT_PREFETCH);
        if (prefetch > Window.MAX_PREFETCH) {
            throw settings.invalid("prefetch", "must be at most " + Window.MAX_PREFETCH + ".");
        }
        return new RabbitSource(
                Endpoint.of(settings),
                Declarations.of(settings),
                queue,
                prefetch,
                settings.duration("consumer-timeout", USUAL_CONSUMER_TIMEOUT),
                block.keyCodec(),
                block.valueCodec());
    }

    @Override
    public SinkConnector createSink(ConnectorBlock block) {
        Settings settings = allow(block, "routing-key", "routing-key-header", "reply", "expiry");
        if (settings.duration("expiry", MAX_EXPIRY).compareTo(MAX_EXPIRY) > 0) {
            throw settings.invalid("expiry", "must be at most " + MAX_EXPIRY.toDays() + " days.");
        }
        return new RabbitSink(
                Endpoint.of(settings),
                Declarations.of(settings),
                Router.of(settings),
                settings.find("expiry", Config::getDuration).orElse(null),
                block.keyCodec(),
                block.valueCodec());
    }

    private static Settings allow(ConnectorBlock block, String... own) {
        return block.allowOnly(
                Stream.of(Endpoint.KEYS, Declarations.KEYS, List.of("format", "key-format"), List.of(own))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }
}
