package io.spaf.runtime.stage;

import io.spaf.api.DeadLetter.Step;
import io.spaf.runtime.exchange.Envelope;

/** What a source tells its own stage besides records and time. It travels among those, so no provider need know of it. */
sealed interface Notice {
    /** How many records are waiting for the reader. */
    record Lag(long records) implements Notice {}

    /** A record that could not be decoded, or has no event time. */
    record Rejection(Envelope record, Step step, Exception cause) implements Notice {}
}
