package io.spaf.runtime.state;

import io.spaf.api.State.ListState;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;

/** A slot as a list. */
record Items<T>(Slot slot) implements ListState<T> {
    @Override
    public List<T> get() {
        List<T> items = items();
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                T item = items.get(index);
                if (slot.journal().isOpen()) {
                    slot.journal().lend(item, spare -> items.set(index, spare));
                }
                return item;
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }

    @Override
    public void add(T item) {
        List<T> items = items();
        items.add(item);
        if (slot.journal().isOpen()) {
            slot.journal().onRollBack(() -> items.remove(items.size() - 1));
        }
        slot.write(items);
    }

    @Override
    public void clear() {
        slot.write(null);
    }

    @SuppressWarnings("unchecked") // A slot holds what its own handle put there.
    private List<T> items() {
        return slot.read() instanceof List<?> items ? (List<T>) items : new ArrayList<>();
    }
}
