package io.spaf.api.flow;

import io.spaf.api.TopologyException;
import java.time.Duration;

/** Checks the lengths of time that a pipeline is given. */
final class Durations {
    /** Far enough from overflow that a few of them can be added to any date. */
    private static final Duration MAX = Duration.ofDays(365_000);

    private Durations() {}

    static Duration check(String what, Duration duration, long leastMillis) {
        if (duration.compareTo(Duration.ofMillis(leastMillis)) < 0
                || duration.compareTo(MAX) > 0
                || duration.toNanosPart() % 1_000_000 != 0) {
            throw new TopologyException("%s is %s, but must be whole milliseconds, from %d ms to 1,000 years."
                    .formatted(what, duration, leastMillis));
        }
        return duration;
    }
}
