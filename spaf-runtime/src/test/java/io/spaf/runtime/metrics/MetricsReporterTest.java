package io.spaf.runtime.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.ConfigFactory;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.spaf.api.ConfigurationException;
import io.spaf.api.NodeMetrics;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class MetricsReporterTest {
    @Test
    void aRegistryAddedToMicrometerGetsTheMetersUntilTheJobEndsEvenAfterAFailedRefresh() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        NodeMetrics metrics = new NodeMetrics(5, 4, 3, 1, 2, null, Instant.ofEpochMilli(99), Map.of("odd", 7L));
        Metrics.addRegistry(registry);
        try (MetricsReporter reporter = new MetricsReporter(context(""), "Tills")) {
            AtomicBoolean reachable = new AtomicBoolean();
            reporter.follow(() -> {
                if (!reachable.getAndSet(true)) {
                    throw new IllegalStateException("the cluster does not answer");
                }
                return Map.of("Sum", metrics);
            });

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> registry.find("spaf.counter").meter() != null);
            assertThat(registry.getMeters())
                    .allMatch(meter -> meter.getId().getTag("node").equals("Sum"))
                    .map(meter -> meter.getId().getName() + " "
                            + (long) meter.measure().iterator().next().getValue())
                    .containsExactlyInAnyOrder(
                            "spaf.records.in 5",
                            "spaf.records.out 4",
                            "spaf.errors 3",
                            "spaf.dead.letters 1",
                            "spaf.late.records 2",
                            "spaf.watermark 99",
                            "spaf.counter 7");
        } finally {
            Metrics.removeRegistry(registry);
        }
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void aPortInUseStopsTheStart() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Settings context = context("metrics.prometheus.port = " + taken.getLocalPort());

            assertThatThrownBy(() -> new MetricsReporter(context, "Tills"))
                    .isInstanceOf(ConfigurationException.class)
                    .hasMessageContainingAll("metrics.prometheus.port", "in use");
        }
    }

    private static Settings context(String hocon) {
        return Settings.of(ConfigFactory.parseString(hocon));
    }
}
