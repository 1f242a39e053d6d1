package io.spaf.api;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A moment at which a keyed processor wants {@link Processor#onTimer} for a key. It is kept to the millisecond. */
public record Timer(Domain domain, Instant time) {
    public Timer {
        time = time.truncatedTo(ChronoUnit.MILLIS);
    }

    /** Fires when the watermark reaches that time, or at the end of input. */
    public static Timer atEventTime(Instant time) {
        return new Timer(Domain.EVENT_TIME, time);
    }

    /** Fires when the clock reaches that time, or at the end of input. */
    public static Timer atProcessingTime(Instant time) {
        return new Timer(Domain.PROCESSING_TIME, time);
    }

    /** Which time a timer goes by. */
    public enum Domain {
        EVENT_TIME,
        PROCESSING_TIME
    }
}
