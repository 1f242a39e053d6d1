package io.spaf.spi;

import java.io.IOException;
import java.io.Serializable;

/** A checked description of a sink, which is sent to the workers. */
@FunctionalInterface
public interface SinkConnector extends Serializable {
    SinkWriter openWriter(ConnectorContext context) throws IOException;

    /** Checks or sets up the destination. Called where the job is submitted, once before each start of a run. */
    default void prepare(ConnectorContext context) throws IOException {}

    /** Refuses to resume a bounded run whose output so far has gone. Called just before {@link #prepare}. */
    default void checkResumable(ConnectorContext context) throws IOException {}

    /** What the writers take, for the checks at build time. */
    default RecordType recordType() {
        return RecordType.ANY;
    }
}
