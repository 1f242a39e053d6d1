package io.spaf.runtime.state;

import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One key's moments in one {@link Agenda}, in order, and its place in line there. Most keys have just one moment. */
final class Times {
    final Cell cell;

    /** The neighbours in a ring, or this one itself while it is in no line. */
    Times previous = this;

    Times next = this;

    /** The moment of the line that it is in, which is never after its first. */
    long line;

    private boolean any;
    private long first;
    private @Nullable TreeSet<Long> later;

    Times(Cell cell) {
        this.cell = cell;
    }

    boolean isEmpty() {
        return !any;
    }

    long first() {
        return first;
    }

    /** Returns whether the moment is new. */
    boolean add(long time) {
        if (!any) {
            any = true;
            first = time;
            return true;
        }
        if (time == first) {
            return false;
        }
        later = later == null ? new TreeSet<>() : later;
        boolean added = later.add(Math.max(first, time));
        first = Math.min(first, time);
        return added;
    }

    /** Returns whether the moment was there. */
    boolean remove(long time) {
        if (!any || time != first) {
            return later != null && later.remove(time);
        }
        Long second = later == null ? null : later.pollFirst();
        any = second != null;
        first = second == null ? 0 : second;
        return true;
    }

    long[] toArray() {
        if (later == null || later.isEmpty()) {
            return any ? new long[] {first} : new long[0];
        }
        return LongStream.concat(LongStream.of(first), later.stream().mapToLong(Long::longValue))
                .toArray();
    }
}
