package io.spaf.runtime.stage;

import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.plan.Exchange;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The last time mark of each instance that sends to a stage. */
final class SenderTimes {
    private final Map<Integer, Envelope[]> marks = new HashMap<>();

    SenderTimes(List<Exchange> inputs) {
        for (Exchange exchange : inputs) {
            if (exchange.timed()) {
                Envelope[] senders = new Envelope[exchange.senders()];
                Arrays.fill(senders, Envelope.timeMark(Envelope.DAWN, false));
                marks.put(exchange.id(), senders);
            }
        }
    }

    /** Returns the mark of all senders together. */
    Envelope update(int exchange, int sender, Envelope mark) {
        Objects.requireNonNull(marks.get(exchange))[sender] = mark;
        LowWatermark low = new LowWatermark();
        marks.values().stream().flatMap(Arrays::stream).forEach(each -> low.add(each.watermark(), each.isIdleMark()));
        return low.mark();
    }
}
