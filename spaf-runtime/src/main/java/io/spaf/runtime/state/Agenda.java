package io.spaf.runtime.state;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which cells are due when. */
final class Agenda {
    private final TreeMap<Long, Set<Cell>> cells = new TreeMap<>();

    void add(long time, Cell cell) {
        cells.computeIfAbsent(time, unused -> new LinkedHashSet<>()).add(cell);
    }

    void remove(long time, Cell cell) {
        cells.computeIfPresent(time, (unused, due) -> due.remove(cell) && due.isEmpty() ? null : due);
    }

    /** Takes the earliest entry, unless it is after that time. */
    @Nullable
    Due poll(long until) {
        Map.Entry<Long, Set<Cell>> first = cells.firstEntry();
        if (first == null || first.getKey() > until) {
            return null;
        }
        Due due = new Due(first.getKey(), first.getValue().iterator().next());
        remove(due.time, due.cell);
        return due;
    }

    /** The time of the last entry, or the dawn of time. */
    long last() {
        return cells.isEmpty() ? Long.MIN_VALUE : cells.lastKey();
    }

    boolean isEmpty() {
        return cells.isEmpty();
    }

    record Due(long time, Cell cell) {}
}
