package io.spaf.runtime.deadletter;

import io.spaf.api.DeadLetter;
import io.spaf.api.DeadLetter.Encoding;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorsProvider;
import io.spaf.spi.Services;
import io.spaf.spi.Settings;
import io.spaf.spi.SourceConnector;
import java.lang.reflect.Type;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** The source type {@code dead-letters}: the records within the letters of some {@code nodes}, read {@code from} a source. */
public final class ReplayProvider implements ConnectorsProvider {
    private static final Map<Encoding, String> FORMATS =
            Map.of(Encoding.TEXT, "text", Encoding.BASE64, "bytes", Encoding.JSON, "json");

    @Override
    public String type() {
        return "dead-letters";
    }

    @Override
    public SourceConnector createSource(ConnectorBlock block) {
        Settings settings = block.allowOnly("from", "nodes", "format", "key-format");
        Settings from = settings.requiredBlock("from");
        return new ReplaySource(
                Services.connector(from).createSource(new ConnectorBlock(from, Void.class, DeadLetter.class)),
                Set.copyOf(settings.strings("nodes")),
                new ReplaySource.Codecs(block.keyCodec(), ofObjects(settings, block.keyType())),
                new ReplaySource.Codecs(block.valueCodec(), ofObjects(settings, block.valueType())));
    }

    /** A letter says how to read its record only if the application has asked for no class, and never names one. */
    private static Map<Encoding, Codec> ofObjects(Settings settings, Type type) {
        ConnectorBlock block = new ConnectorBlock(settings, type, type);
        Map<Encoding, Codec> codecs = new EnumMap<>(Encoding.class);
        FORMATS.forEach((encoding, format) -> codecs.put(
                encoding, block.valueCodec(type == Object.class ? format : ConnectorBlock.defaultFormat(type))));
        return codecs;
    }
}
