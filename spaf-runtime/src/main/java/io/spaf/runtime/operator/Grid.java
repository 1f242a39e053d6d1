package io.spaf.runtime.operator;

import io.spaf.api.flow.Windows;
import java.io.Serializable;
import java.util.Objects;

/** The arithmetic of tumbling and sliding windows, in milliseconds. A window is known by its start. */
record Grid(long size, long slide, long lateness) implements Serializable {
    static Grid of(Windows windows) {
        return new Grid(
                windows.size().toMillis(),
                Objects.requireNonNull(windows.slide()).toMillis(),
                windows.lateness().toMillis());
    }

    /** The last window that holds a time. The others come a slide before it, each closing earlier than the one after. */
    long lastWindowOf(long time) {
        return time - Math.floorMod(time, slide);
    }

    /** Whether a window holds a time that is not before its start, and is still open. */
    boolean takes(long start, long time, long watermark) {
        return start + size > time && closesAt(start) > watermark;
    }

    long closesAt(long start) {
        return start + size + lateness;
    }
}
