package io.spaf.spi;

import java.io.Closeable;
import java.io.IOException;

/** Writes one instance's records. It is called from one thread at a time, though not always the same one. */
@FunctionalInterface
public interface SinkWriter extends Closeable {
    /**
     * Takes a record, and blocks while the destination cannot keep up. The key and value may change once this returns,
     * so encode or copy them now.
     *
     * @throws RecordRejectedException if this record can never be written. Any other error fails the job
     */
    void write(Message<?, ?> message) throws IOException;

    /** Sends what is buffered on its way, without waiting. Called within a few milliseconds of a write. */
    default void push() throws IOException {}

    /** Returns once all that was written is safe, and throws if any of it is not. Sources commit only after this. */
    default void flush() throws IOException {}

    /** Lets go of the destination. What was written since the last flush may be dropped: it will be read again. */
    @Override
    default void close() throws IOException {}
}
