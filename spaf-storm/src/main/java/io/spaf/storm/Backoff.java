package io.spaf.storm;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.policy.IWaitStrategy;

/**
 * How a task waits for a tuple, or for room in a queue: briefly at first, and longer as the wait goes on. Storm's own
 * strategies wake every millisecond, and give a bolt no way to act when its queue runs dry. Public only for Storm.
 */
public final class Backoff implements IWaitStrategy {
    private static final long SHORTEST_NANOS = Duration.ofMillis(1).toNanos() / 20;
    private static final long LONGEST_NANOS = Duration.ofMillis(20).toNanos();

    /** Each pause is longer than the one before by this part of it, which is also what a tuple can lose by it. */
    private static final int GROWTH_DIVISOR = 4;

    /** Storm reports progress here only once all of a turn's tuples have gone, and a queue takes few at a time. */
    private static final int GROWTH_DIVISOR_FOR_ROOM = 64;

    /** After {@code storm rebalance} a thread may run several tasks. */
    private static final ThreadLocal<List<Runnable>> WHEN_IDLE = ThreadLocal.withInitial(ArrayList::new);

    private boolean forInput;

    /** Has the action run in the calling bolt's thread, each time that it finds no tuple. */
    static void whenIdle(Runnable action) {
        WHEN_IDLE.get().add(action);
    }

    @Override
    public void prepare(Map<String, Object> configuration, WaitSituation situation) {
        forInput = situation == WaitSituation.BOLT_WAIT;
    }

    /** Storm hands back what this returned last time, or 0 after any progress, so that can be the pause itself. */
    @Override
    public int idle(int lastPause) {
        if (forInput) {
            WHEN_IDLE.get().forEach(Runnable::run);
        }
        int growth = lastPause / (forInput ? GROWTH_DIVISOR : GROWTH_DIVISOR_FOR_ROOM);
        long pause = Math.min(LONGEST_NANOS, Math.max(SHORTEST_NANOS, lastPause + growth));
        LockSupport.parkNanos(pause);
        return (int) pause;
    }
}
