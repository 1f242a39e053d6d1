package io.spaf.runtime.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.flow.Operation;
import io.spaf.api.flow.Operation.Aggregation;
import io.spaf.api.flow.Operation.Fold;
import io.spaf.runtime.exchange.Envelope;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.Test;

class CombinerTest {
    private final LongSummaryStatistics sent = new LongSummaryStatistics();
    private final Combiner combiner = new Combiner(
            new Aggregation<>(
                    new Fold<Long, Long, Long>("sum", true, () -> 0L, Long::sum, Long::sum, sum -> sum),
                    null,
                    Operation.Late.DROP),
            true,
            part -> sent.accept((Long) part.value()));

    @Test
    void itStandsAsideWhileKeysDoNotRepeatAndComesBackWhenTheyDo() throws Exception {
        for (long key = 0; key < 100_000; key++) {
            add(key);
        }
        assertThat(sent.getCount()).isEqualTo(100_000);

        for (long record = 0; record < 4_000_000; record++) {
            add(record % 10);
        }
        combiner.drain(Envelope.END);

        assertThat(sent.getSum()).isEqualTo(4_100_000);
        assertThat(sent.getMax()).isGreaterThan(100_000);
    }

    private void add(long key) throws Exception {
        combiner.add(key, 1L, 0, Envelope.DAWN, "", 0);
    }
}
