package io.spaf.runtime.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.NodeMetrics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountsTest {
    @Test
    void aReplacedInstanceKeepsItsCountsButNotItsLagOrWatermark() {
        List<Counts> all = List.of(
                new Counts(1, Map.of("In", metrics(5, 900, 10))),
                new Counts(2, Map.of("In", metrics(1, 3, 70))),
                new Counts(2, Map.of("In", metrics(2, 4, 80))));

        assertThat(Counts.total(all)).isEqualTo(Map.of("In", metrics(8, 7, 70)));
    }

    private static NodeMetrics metrics(long records, long lag, long watermark) {
        return new NodeMetrics(records, records, 0, 0, 0, lag, Instant.ofEpochMilli(watermark), Map.of());
    }
}
