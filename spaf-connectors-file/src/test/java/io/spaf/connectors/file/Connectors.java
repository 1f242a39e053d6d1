package io.spaf.connectors.file;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueFactory;
import io.spaf.api.Headers;
import io.spaf.api.TypeToken;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Message;
import io.spaf.spi.Settings;
import io.spaf.spi.SinkConnector;
import io.spaf.spi.SinkWriter;
import io.spaf.spi.SourceConnector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Makes and drives the connector through the SPI, as an engine would. */
final class Connectors {
    static final Type ROW = new TypeToken<Map<String, String>>() {}.type();

    private Connectors() {}

    static ConnectorContext context(String run) {
        return context(run, "Out", 0);
    }

    static ConnectorContext context(String run, String node, int instance) {
        return new ConnectorContext("test", run, node, instance, 2, Duration.ofSeconds(1));
    }

    static SourceConnector source(Path path, String settings) {
        return source(path, settings, Object.class);
    }

    static SourceConnector source(Path path, String settings, Type type) {
        return serialised(new FileConnectors().createSource(block("source", path, settings, type)));
    }

    static SinkConnector sink(Path path, String settings) {
        return serialised(new FileConnectors().createSink(block("sink", path, settings, Object.class)));
    }

    static Message<Object, Object> message(Object key, Object value) {
        return new Message<>(key, value, Message.NO_TIMESTAMP, Headers.NONE);
    }

    /** One whole start of a run: prepare, write, flush, close. */
    static void write(SinkConnector sink, String run, List<? extends Message<?, ?>> messages) throws IOException {
        sink.prepare(context(run));
        try (SinkWriter writer = sink.openWriter(context(run))) {
            for (Message<?, ?> message : messages) {
                writer.write(message);
            }
            writer.flush();
        }
    }

    static void writeValues(SinkConnector sink, String run, Object... values) throws IOException {
        write(sink, run, Stream.of(values).map(value -> message(null, value)).toList());
    }

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static ConnectorBlock block(String name, Path path, String settings, Type type) {
        Config config = ConfigFactory.parseString(settings)
                .withValue("path", ConfigValueFactory.fromAnyRef(path.toString()))
                .atKey(name);
        return new ConnectorBlock(Settings.of(config).block(name), Object.class, type);
    }

    @SuppressWarnings("unchecked")
    private static <T> T serialised(T connector) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(connector);
            out.flush();
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
