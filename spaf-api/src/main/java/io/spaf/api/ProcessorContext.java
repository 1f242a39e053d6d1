package io.spaf.api;

import java.time.Instant;
import java.util.Optional;

/** Tells a processor where it runs and, during {@code process}, about the record in hand. */
public interface ProcessorContext {
    /** The name under which the processor was added. */
    String node();

    /** Which parallel instance this is, from 0. */
    int instance();

    int parallelism();

    /** The node that emitted the current record. */
    String parent();

    /** The current record's time. Empty where its source has none, as for the lines of a file. */
    Optional<Instant> timestamp();

    Headers headers();

    /** Sets the time of what this {@code process} call emits from here on. It is kept to the millisecond. */
    void setTimestamp(Instant timestamp);

    /** Sets the headers of what this {@code process} call emits from here on. */
    void setHeaders(Headers headers);
}
