package io.spaf.api.flow;

import io.spaf.api.TopologyException;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How event time is cut into windows. A window holds its start but not its end, and gives one result for each key, once
 * the watermark has reached its end plus the allowed lateness.
 *
 * @param size for sessions, the gap
 * @param slide null for sessions
 */
public record Windows(Duration size, @Nullable Duration slide, Duration lateness) implements Serializable {
    private static final int MAX_OVERLAP = 10_000;

    public Windows {
        Durations.check(slide == null ? "The gap" : "The window size", size, 1);
        Durations.check("The allowed lateness", lateness, 0);
        if (slide != null) {
            Durations.check("The slide", slide, 1);
            if (slide.compareTo(size) > 0 || size.dividedBy(slide) > MAX_OVERLAP) {
                throw new TopologyException(
                        "Windows of %s cannot slide by %s. Each record must fall in 1 to %,d windows."
                                .formatted(size, slide, MAX_OVERLAP));
            }
        }
    }

    /** Windows that follow each other, counted from the start of 1970 in UTC. */
    public static Windows tumbling(Duration size) {
        return sliding(size, size);
    }

    /** Windows that overlap, with one starting at each multiple of the slide. */
    public static Windows sliding(Duration size, Duration slide) {
        return new Windows(size, slide, Duration.ZERO);
    }

    /** A window for each run of a key's records that are less than the gap apart. It ends a gap after the last. */
    public static Windows session(Duration gap) {
        return new Windows(gap, null, Duration.ZERO);
    }

    /** Keeps each window open that much longer, which delays its result. */
    public Windows allowedLateness(Duration allowed) {
        return new Windows(size, slide, allowed);
    }

    @Override
    public String toString() {
        String shape = slide == null
                ? "sessions with a gap of " + size
                : "windows of " + size + (slide.equals(size) ? "" : " every " + slide);
        return lateness.isZero() ? shape : shape + ", open " + lateness + " longer";
    }
}
