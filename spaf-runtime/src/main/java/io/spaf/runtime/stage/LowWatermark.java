package io.spaf.runtime.stage;

import io.spaf.runtime.exchange.Envelope;

/**
 * Works out the watermark of several inputs: that of the slowest which is not idle. If all that have not ended are idle,
 * nothing older is expected, so it is that of the fastest of those.
 */
final class LowWatermark {
    private long slowestActive = Envelope.END;
    private long fastestIdle = Envelope.DAWN;
    private boolean anyIdle;

    void add(long watermark, boolean idle) {
        if (idle) {
            anyIdle = true;
            fastestIdle = Math.max(fastestIdle, watermark);
        } else {
            slowestActive = Math.min(slowestActive, watermark);
        }
    }

    /** Whether nothing more that is added could lower it. */
    boolean atDawn() {
        return slowestActive == Envelope.DAWN;
    }

    Envelope mark() {
        boolean idle = anyIdle && slowestActive == Envelope.END;
        return Envelope.timeMark(idle ? fastestIdle : slowestActive, idle);
    }

    /** A watermark held back by some milliseconds. The dawn and the end of time stay as they are. */
    static long less(long watermark, long millis) {
        return watermark == Envelope.END ? watermark : Math.max(watermark, Envelope.DAWN + millis) - millis;
    }
}
