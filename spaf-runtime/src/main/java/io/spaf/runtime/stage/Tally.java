package io.spaf.runtime.stage;

import io.spaf.api.Counter;
import io.spaf.api.NodeMetrics;
import io.spaf.runtime.exchange.Envelope;
import java.io.Serializable;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** All the live metrics of one instance of a node, but for the records on its edges. */
final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    final ConcurrentHashMap<String, OwnCounter> counters = new ConcurrentHashMap<>();
    long errors;
    long deadLetters;
    long lateRecords;
    long watermark = Envelope.DAWN;

    @Nullable
    Long lag;

    NodeMetrics read() {
        Map<String, Long> own = new HashMap<>();
        counters.forEach((name, counter) -> own.put(name, counter.count));
        Instant time = watermark == Envelope.DAWN ? null : Instant.ofEpochMilli(watermark);
        return new NodeMetrics(0, 0, errors, deadLetters, lateRecords, lag, time, own);
    }

    /** One that a processor has asked for. */
    static final class OwnCounter implements Counter, Serializable {
        private static final long serialVersionUID = 1L;

        long count;

        @Override
        public void add(long amount) {
            if (amount < 0) {
                throw new IllegalArgumentException("A counter only goes up, so " + amount + " cannot be added.");
            }
            count += amount;
        }
    }
}
