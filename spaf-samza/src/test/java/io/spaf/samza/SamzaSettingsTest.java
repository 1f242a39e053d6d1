package io.spaf.samza;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.runtime.stage.Run;
import io.spaf.spi.Settings;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamzaSettingsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "local = false | 'context.local': is false | Kafka",
                "samza.local = false | 'context.samza.local': is false | Kafka",
                "samza.properties.job.container.count = 2 | job.container.count must stay 1 | Kafka",
                "samza.properties.job.coordinator.factory = org.apache.samza.zk.ZkJobCoordinatorFactory | must stay | Kafka",
                "samza.properties.task.commit.ms = 1000 | task.commit.ms must stay -1 | checkpoints",
                "samza.properties.task.inputs = kafka.orders | task.inputs | topology",
                "samza.properties.systems.spaf.samza.msg.serde = json | systems.spaf | topology",
                "samza.changelog.bootstrap-servers = kafka | changelog.bootstrap-servers | host:port",
                "samza.changelog { bootstrap-servers = \"127.0.0.1:1\", properties.acks = 1 } | acks must stay all | lost",
                "samza.propertys.a = b | unknown key | Did you mean 'properties'"
            },
            quoteCharacter = '"')
    void whatCannotWorkIsRefusedBeforeAnyJobStarts(String setting, String what, String why) {
        assertThatThrownBy(() -> new SamzaProvider().createContext(ConfigFactory.parseString("context." + setting)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(what, why);
    }

    @Test
    void propertiesBeatTheDefaults() {
        SamzaSettings settings = new SamzaSettings(Settings.of(
                ConfigFactory.parseString("properties { metrics.timer.enabled = true, task.commit.ms = -1 }")));

        assertThat(settings.forEmbedded(new Run("Orders", "1", Duration.ofSeconds(1))))
                .containsEntry("metrics.timer.enabled", "true")
                .containsEntry("job.jmx.enabled", "false")
                .containsEntry("app.name", "Orders");
    }
}
