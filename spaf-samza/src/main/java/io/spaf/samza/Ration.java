package io.spaf.samza;

import java.time.Duration;

/**
 * How many records a source may read in a turn. It shrinks when a turn has to wait for room downstream, so that a slow
 * stage gets small packets: a mailbox takes one packet however slow its task, and a full one may be minutes of work.
 */
final class Ration {
    private static final long LONGEST_TURN_NANOS = Duration.ofMillis(20).toNanos();
    private static final int MAX_RECORDS = 1 << 20;

    private int records = 1;
    private int taken;

    int left() {
        return records - taken;
    }

    void take() {
        taken++;
    }

    /** Sets the next turn's ration by the pace of the last, but raises it by no more than about a quarter. */
    void renew(long turnNanos) {
        if (taken > 0) {
            long atThisPace = taken * LONGEST_TURN_NANOS / Math.max(1, turnNanos);
            records = (int) Math.max(1, Math.min(atThisPace, Math.min(records + records / 4 + 1, MAX_RECORDS)));
            taken = 0;
        }
    }
}
