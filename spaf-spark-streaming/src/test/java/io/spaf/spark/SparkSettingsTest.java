package io.spaf.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.ContextSettings;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SparkSettingsTest {
    @AfterEach
    void forgetSparkSubmit() {
        System.clearProperty("spark.master");
        System.clearProperty("spark.submit.deployMode");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            local = false                             | spark-submit
            master = yarn                             | spark-submit
            master = "local[0]"                       | local[N]
            master = "local[2, 3]"                    | local[N]
            batch-duration-seconds = 0                | from 0.01 to 3600
            batch-duration-seconds = soon             | batch-duration-seconds
            batch-duration-second = 1                 | batch-duration-seconds
            web-ui-port = 80                          | from 1024
            properties { spark.master = local }       | context.spark.master
            properties { spark.speculation = true }   | spark.speculation must stay false
            properties { spark.task.maxFailures = 4 } | spark.task.maxFailures must stay 1
            """)
    void aSettingThatCannotWorkIsRefusedWithTheRemedy(String setting, String remedy) {
        assertThatThrownBy(() -> new SparkProvider()
                        .createContext(ConfigFactory.parseString(setting).atPath("context.spark")))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("context.spark", remedy);
    }

    @Test
    void aBatchLastsASecondOrTheFractionThatIsAskedFor() {
        assertThat(settings("").batchDuration()).isEqualTo(Duration.ofSeconds(1));
        assertThat(settings("batch-duration-seconds = 0.25").batchDuration()).isEqualTo(Duration.ofMillis(250));
    }

    @Test
    void unlessLocalIsSetAJobRunsWhereSparkSubmitSays() {
        assertThat(settings("").local()).isTrue();

        System.setProperty("spark.master", "yarn");
        assertThat(settings("master = \"local[2]\"").local()).isFalse();
        assertThat(settings("local = true").local()).isTrue();

        System.setProperty("spark.master", "local[*]");
        assertThat(settings("").local()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "context.checkpoint.dir = state"})
    void aDriverThatRunsOnAWorkerNeedsAnAbsoluteCheckpointFolder(String config) {
        System.setProperty("spark.submit.deployMode", "cluster");

        assertThatThrownBy(() -> new SparkProvider().createContext(ConfigFactory.parseString(config)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("context.checkpoint.dir", "absolute");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spark.executorEnv.BROKER        | amqp://ada:hunter2@broker
            spark.executorEnv.API_KEY       | hunter2
            spark.executor.extraJavaOptions | -Da.password=b -Dssl.keystore.key=hunter2
            """)
    void aSecretThatAWorkerWouldShowIsRefusedWithoutShowingIt(String key, String value) {
        System.setProperty("spark.master", "spark://master:7077");

        assertThatThrownBy(() -> settings("properties { %s = \"%s\" }".formatted(key, value)))
                .hasMessageContainingAll(key, "'secret'")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aSecretThatAWorkerHidesAndThePathOfOneGoToTheExecutors() {
        System.setProperty("spark.master", "spark://master:7077");

        assertThat(settings("""
                        properties {
                          spark.executorEnv.SECRET_API_KEY = hunter2
                          spark.executor.extraJavaOptions = "-Djava.security.auth.login.config=/etc/jaas.conf"
                        }
                        """).local()).isFalse();
    }

    private static SparkSettings settings(String block) {
        return new SparkSettings(new ContextSettings(
                ConfigFactory.parseString(block).atPath("context.spark"), "spark", "master", "batch-duration-seconds"));
    }
}
