package io.spaf.connectors.file;

import static io.spaf.connectors.file.Fixtures.append;
import static io.spaf.connectors.file.Fixtures.sink;
import static io.spaf.connectors.file.Fixtures.visible;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueFactory;
import io.spaf.conformance.broker.Channel;
import io.spaf.conformance.connector.Carried;
import io.spaf.conformance.connector.ConnectorSuite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

class FileConnectorSuiteTest extends ConnectorSuite {
    @TempDir
    Path root;

    @Override
    protected Channel channel() {
        return new Folder(root.resolve(UUID.randomUUID().toString()));
    }

    @Override
    protected Set<Carried> carried() {
        return Set.of();
    }

    private record Folder(Path path) implements Channel {
        Folder {
            assertThat(path.toFile().mkdir()).isTrue();
        }

        @Override
        public Config source() {
            return sink().withValue("watch", ConfigValueFactory.fromAnyRef(true));
        }

        @Override
        public Config sink() {
            return Fixtures.block(path);
        }

        @Override
        public void send(List<String> values) {
            try {
                append(path.resolve("sent.txt"), String.join("\n", values) + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public List<String> received() {
            try {
                return visible(path).values().stream().flatMap(String::lines).toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
