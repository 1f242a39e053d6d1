package io.spaf.runtime.state;

import java.util.ArrayList;
import java.util.List;

/** The cells that have changed since the last save. Each knows its own place here, so no hashing is needed. */
final class Unsaved {
    static final int ABSENT = -1;

    private List<Cell> cells = new ArrayList<>();

    void add(Cell cell) {
        if (cell.unsavedAt == ABSENT) {
            cell.unsavedAt = cells.size();
            cells.add(cell);
        }
    }

    void remove(Cell cell) {
        if (cell.unsavedAt != ABSENT) {
            Cell last = cells.get(cells.size() - 1);
            last.unsavedAt = cell.unsavedAt;
            cells.set(cell.unsavedAt, last);
            cells.remove(cells.size() - 1);
            cell.unsavedAt = ABSENT;
        }
    }

    List<Cell> takeAll() {
        List<Cell> all = cells;
        cells = new ArrayList<>();
        all.forEach(cell -> cell.unsavedAt = ABSENT);
        return all;
    }
}
