package io.spaf.runtime.state;

import io.spaf.api.SpafException;
import io.spaf.api.Timer;
import io.spaf.runtime.exchange.Keys;
import io.spaf.runtime.exchange.StateCodec;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The state and timers of all the keys of one instance, with one key in hand at a time. A key that has neither takes no
 * memory. A key's stored entry is its event times, its processing times, and a name, expiry and value for each state.
 */
public final class KeyedState {
    private static final int FIRST_SLOT = 2;
    private static final int SLOT_WIDTH = 3;
    private static final int MAX_TIMERS_AFTER_THE_END = 100_000;

    private final InstantSource clock;
    private final Journal journal;
    private final Keys keys = new Keys();
    private final StateCodec codec = new StateCodec();
    private final Map<Object, Cell> cells = new HashMap<>();
    private final Unsaved unsaved = new Unsaved();
    private final List<String> slotNames = new ArrayList<>();
    private final Agenda eventTimers = new Agenda();
    private final Agenda clockTimers = new Agenda();
    private final Agenda expiries = new Agenda();
    private @Nullable Cell current;
    private boolean ending;

    KeyedState(InstantSource clock, Journal journal) {
        this.clock = clock;
        this.journal = journal;
    }

    /** Takes a key in hand, until {@link #release}. */
    public void select(@Nullable Object key) {
        current = cells.computeIfAbsent(keys.identityOf(key), Cell::new);
    }

    public @Nullable Object keyInHand() {
        return Keys.keyOf(inHand().identity);
    }

    /** Values may have been changed in place, so a key that was in hand counts as changed. */
    public void release() {
        Cell cell = current;
        current = null;
        if (cell == null) {
            return;
        }
        if (!cell.stored && cell.isEmpty()) {
            cells.remove(cell.identity);
            unsaved.remove(cell);
        } else {
            unsaved.add(cell);
        }
    }

    /** Counts a timer that a user's processor sets, and refuses a chain of them that would keep the job from ending. */
    public void countTimer() {
        if (ending && ++inHand().timersAfterTheEnd > MAX_TIMERS_AFTER_THE_END) {
            throw new SpafException(("It has set %,d timers for one key since the input ended. A timer that sets itself"
                            + " again must stop once watermark() is ProcessorContext.END_OF_TIME.")
                    .formatted(MAX_TIMERS_AFTER_THE_END));
        }
    }

    public void setTimer(Timer timer) {
        boolean eventTime = timer.domain() == Timer.Domain.EVENT_TIME;
        if (addTimer(inHand(), eventTime, timer.time().toEpochMilli()) && journal.isOpen()) {
            journal.onRollBack(() -> cancelTimer(timer));
        }
    }

    public void cancelTimer(Timer timer) {
        boolean eventTime = timer.domain() == Timer.Domain.EVENT_TIME;
        long time = timer.time().toEpochMilli();
        if (agenda(eventTime).remove(inHand().timers(eventTime), time) && journal.isOpen()) {
            journal.onRollBack(() -> addTimer(inHand(), eventTime, time));
        }
    }

    /** Fires a domain's timers up to a time, in order and each with its key in hand. That includes any that they set. */
    public void fire(Timer.Domain domain, long until, BiConsumer<@Nullable Object, Timer> callback) {
        boolean eventTime = domain == Timer.Domain.EVENT_TIME;
        for (Agenda.Due due = agenda(eventTime).poll(until);
                due != null;
                due = agenda(eventTime).poll(until)) {
            current = due.cell();
            callback.accept(Keys.keyOf(due.cell().identity), new Timer(domain, Instant.ofEpochMilli(due.time())));
            release();
        }
    }

    /** Fires timers of both domains until none is left, for the end of input. */
    public void fireAll(BiConsumer<@Nullable Object, Timer> callback) {
        ending = true;
        while (!eventTimers.isEmpty() || !clockTimers.isEmpty()) {
            fire(Timer.Domain.EVENT_TIME, Long.MAX_VALUE, callback);
            fire(Timer.Domain.PROCESSING_TIME, Long.MAX_VALUE, callback);
        }
        ending = false;
    }

    /** Whether any processing-time timer is set. */
    public boolean awaitsClock() {
        return !clockTimers.isEmpty();
    }

    /** Frees the state whose time to live is over. */
    public void expire() {
        long now = clock.millis();
        for (Agenda.Due due = expiries.poll(now); due != null; due = expiries.poll(now)) {
            current = due.cell();
            for (int slot = 0; slot < due.cell().slots(); slot++) {
                if (due.cell().expiry(slot) <= now) {
                    write(due.cell(), slot, null, Cell.NEVER);
                }
            }
            release();
        }
    }

    /** How many keys have state or timers, or are waiting for the next save to delete theirs. */
    public int size() {
        return cells.size();
    }

    void load(StateStore store, int bucket) throws Exception {
        store.load(bucket, (key, value) -> {
            Cell cell = new Cell(keys.identityOf(Keys.decode(key)));
            cell.stored = true;
            cells.put(cell.identity, cell);
            Object[] entry = (Object[]) Objects.requireNonNull(codec.decode(value));
            for (int domain = 0; domain < FIRST_SLOT; domain++) {
                for (long time : (long[]) entry[domain]) {
                    addTimer(cell, domain == 0, time);
                }
            }
            for (int i = FIRST_SLOT; i < entry.length; i += SLOT_WIDTH) {
                write(cell, slotOf((String) entry[i]), entry[i + 2], (Long) entry[i + 1]);
            }
        });
    }

    /** Writes the keys that have changed since the last call. */
    void save(StateStore store) throws Exception {
        for (Cell cell : unsaved.takeAll()) {
            Object key = Keys.keyOf(cell.identity);
            cell.stored = !cell.isEmpty();
            if (cell.stored) {
                store.put(keys.bucketOf(key), keys.encode(key), codec.encode(entryOf(cell)));
            } else {
                cells.remove(cell.identity);
                store.delete(keys.bucketOf(key), keys.encode(key));
            }
        }
    }

    /** @param name the kind of state, a space, and the user's name for it */
    int slotOf(String name) {
        String own = name.substring(name.indexOf(' '));
        for (int slot = 0; slot < slotNames.size(); slot++) {
            String known = slotNames.get(slot);
            if (known.equals(name)) {
                return slot;
            }
            if (known.substring(known.indexOf(' ')).equals(own)) {
                throw new SpafException("The state '" + known + "' cannot also be, or become, '" + name + "'.");
            }
        }
        slotNames.add(name);
        return slotNames.size() - 1;
    }

    @Nullable
    Object read(int slot) {
        Cell cell = inHand();
        return cell.expiry(slot) != Cell.NEVER && cell.expiry(slot) <= clock.millis() ? null : cell.value(slot);
    }

    /** @param timeToLive in milliseconds, or {@link Cell#NEVER} */
    void write(int slot, @Nullable Object value, long timeToLive) {
        write(
                inHand(),
                slot,
                value,
                value == null || timeToLive == Cell.NEVER ? Cell.NEVER : clock.millis() + timeToLive);
    }

    void replace(int slot, Object value) {
        write(inHand(), slot, value, inHand().expiry(slot));
    }

    Journal journal() {
        return journal;
    }

    private void write(Cell cell, int slot, @Nullable Object value, long expiry) {
        if (journal.isOpen()) {
            Object before = cell.value(slot);
            long expiryBefore = cell.expiry(slot);
            journal.onRollBack(() -> write(cell, slot, before, expiryBefore));
        }
        if (expiry == cell.expiry(slot)) {
            cell.set(slot, value, expiry);
            return;
        }
        long before = cell.firstExpiry();
        cell.set(slot, value, expiry);
        long after = cell.firstExpiry();
        if (after != Cell.NEVER) {
            expiries.add(cell.expiryTimer(), after);
        }
        if (before != after) {
            expiries.remove(cell.expiryTimer(), before);
        }
    }

    private Object[] entryOf(Cell cell) {
        List<Object> entry = new ArrayList<>(List.of(cell.times(true), cell.times(false)));
        for (int slot = 0; slot < cell.slots(); slot++) {
            Object value = cell.value(slot);
            if (value != null) {
                entry.addAll(List.of(slotNames.get(slot), cell.expiry(slot), value));
            }
        }
        return entry.toArray();
    }

    /** Returns whether the timer is new. */
    private boolean addTimer(Cell cell, boolean eventTime, long time) {
        return agenda(eventTime).add(cell.timers(eventTime), time);
    }

    private Agenda agenda(boolean eventTime) {
        return eventTime ? eventTimers : clockTimers;
    }

    private Cell inHand() {
        if (current == null) {
            throw new IllegalStateException(
                    "No key is in hand. State and timers work only for a timer, or a record that came by key.");
        }
        return current;
    }
}
