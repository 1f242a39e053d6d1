package io.spaf.runtime.state;

import io.spaf.runtime.exchange.Copier;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Notes how to undo what an attempt does to state and timers. Its cost goes by what is touched, not by what is stored. */
public final class Journal {
    /** One that is never opened. */
    static final Journal CLOSED = new Journal();

    private final Deque<Runnable> undo = new ArrayDeque<>();
    private final Copier copier = new Copier();
    private @Nullable Set<Object> copied;
    private boolean open;

    public void begin() {
        open = true;
    }

    /** Keeps the attempt's changes. */
    public void commit() {
        open = false;
        undo.clear();
        copied = null;
    }

    public void rollBack() {
        open = false;
        undo.forEach(Runnable::run);
        commit();
    }

    boolean isOpen() {
        return open;
    }

    /** Call it only while the journal is open. */
    void onRollBack(Runnable action) {
        undo.push(action);
    }

    /** For a stored value that a processor is about to get, and may change in place: has a copy put back in its stead. */
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    <T> void lend(@Nullable T value, Consumer<T> putBack) {
        if (!open || value == null || Copier.isImmutable(value)) {
            return;
        }
        copied = copied == null ? Collections.newSetFromMap(new IdentityHashMap<>(4)) : copied;
        T spare = copied.add(value) ? (T) copier.copy(value) : null;
        if (spare != null) {
            undo.push(() -> putBack.accept(spare));
        }
    }
}
