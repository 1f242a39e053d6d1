package io.spaf.testing;

import static io.spaf.testing.TestConnectors.endlessSource;
import static io.spaf.testing.TestConnectors.sink;
import static java.time.Duration.ofSeconds;
import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import org.junit.jupiter.api.Test;

class MetricsTest {
    @Test
    void lateRecordsAreCountedWhetherDroppedOrSentAsideAndTheWatermarkShows() {
        Pipeline pipeline = new Pipeline();
        Flow<String, Integer> in = pipeline.from("In", endlessSource(), EventTime.ofTimestamps(ofSeconds(1)));
        Windows windows = Windows.tumbling(ofSeconds(10));
        in.groupByKey().window(windows).dropLate().count().named("Dropping").to("A", sink());
        in.groupByKey()
                .window(windows)
                .lateTo("Late", sink())
                .count()
                .named("Keeping")
                .to("B", sink());
        TestDriver driver = new TestDriver(pipeline.toTopology(), 1, 1);

        for (int second : new int[] {1, 100, 2, 3}) {
            driver.input("In").at(ofEpochSecond(second)).push("a", second);
        }

        for (String node : new String[] {"Dropping", "Keeping"}) {
            assertThat(driver.metrics(node))
                    .extracting("recordsIn", "lateRecords", "watermark")
                    .containsExactly(4L, 2L, ofEpochSecond(99));
        }
        assertThat(driver.metrics("In").watermark()).isEqualTo(ofEpochSecond(99));
    }
}
