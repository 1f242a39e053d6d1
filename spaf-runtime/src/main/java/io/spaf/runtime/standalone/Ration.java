package io.spaf.runtime.standalone;

import java.time.Duration;

/**
 * How many records a source may read in a turn. It shrinks when a turn has to wait for room downstream, so that a slow
 * stage gets small packets: a queue takes as many packets however slow its task, and a full one may be minutes of work.
 */
public final class Ration {
    private static final long LONGEST_TURN_NANOS = Duration.ofMillis(20).toNanos();
    private static final int MAX_RECORDS = 1 << 20;

    /** What a short queue takes. The rest would be held back until the turn is over, while the receivers wait. */
    private static final int MAX_LARGE_VALUES = 8;

    private int records = 1;
    private int taken;

    /** How many more records this turn may read. */
    public int left() {
        return records - taken;
    }

    /** Counts one record as read in this turn. */
    public void take() {
        taken++;
    }

    /** Sets the next turn's ration by the pace of the last, but raises it by no more than about a quarter. */
    public void renew(long turnNanos) {
        renew(turnNanos, 0);
    }

    /** As {@link #renew(long)}, for a turn that has sent values so large that each ended a packet. */
    public void renew(long turnNanos, int largeValues) {
        if (taken > 0) {
            long atThisPace = taken * LONGEST_TURN_NANOS / Math.max(1, turnNanos);
            if (largeValues > 0) {
                atThisPace = Math.min(atThisPace, (long) taken * MAX_LARGE_VALUES / largeValues);
            }
            records = (int) Math.max(1, Math.min(atThisPace, Math.min(records + records / 4 + 1, MAX_RECORDS)));
            taken = 0;
        }
    }
}
