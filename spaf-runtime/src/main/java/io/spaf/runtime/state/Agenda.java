package io.spaf.runtime.state;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which cells are due when. Each stands in one line only, that of its first moment. If that moment is put off, as a
 * session's end is by each record, the cell stays where it is until that line is served.
 */
@SuppressWarnings("ReferenceEquality") // Rings are made of identities.
final class Agenda {
    /** The head of each line's ring, which belongs to no cell. No line is empty. */
    private final TreeMap<Long, Times> lines = new TreeMap<>();

    private final Cell nobody = new Cell("");
    private @Nullable Times recent;

    /** Returns whether the moment is new. */
    boolean add(Times times, long time) {
        if (!times.add(time)) {
            return false;
        }
        if (times.next == times || time < times.line) {
            leave(times);
            join(times);
        }
        return true;
    }

    /** Returns whether the moment was there. */
    boolean remove(Times times, long time) {
        boolean removed = times.remove(time);
        if (times.isEmpty()) {
            leave(times);
        }
        return removed;
    }

    /** Takes the earliest moment, unless it is after that time. */
    @Nullable
    Due poll(long until) {
        for (Map.Entry<Long, Times> line = lines.firstEntry();
                line != null && line.getKey() <= until;
                line = lines.firstEntry()) {
            Times times = line.getValue().next;
            long time = times.line;
            leave(times);
            boolean due = times.remove(time);
            if (!times.isEmpty()) {
                join(times);
            }
            if (due) {
                return new Due(time, times.cell);
            }
        }
        return null;
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    private void join(Times times) {
        times.line = times.first();
        Times head = recent;
        if (head == null || head.line != times.line) {
            head = lines.computeIfAbsent(times.line, unused -> new Times(nobody));
            head.line = times.line;
            recent = head;
        }
        times.previous = head.previous;
        times.next = head;
        head.previous.next = times;
        head.previous = times;
    }

    private void leave(Times times) {
        if (times.next == times) {
            return;
        }
        if (times.next == times.previous) {
            lines.remove(times.line);
            recent = recent == times.next ? null : recent;
        }
        times.previous.next = times.next;
        times.next.previous = times.previous;
        times.previous = times;
        times.next = times;
    }

    record Due(long time, Cell cell) {}
}
