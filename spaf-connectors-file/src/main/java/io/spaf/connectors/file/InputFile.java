package io.spaf.connectors.file;

import java.io.Closeable;
import java.io.IOException;

/** Reads the records of one file. A followed file is read again, from its position, each time that it has changed. */
interface InputFile extends Closeable {
    FileSplit split();

    /**
     * Hands records to the split's output, and reports the new position.
     *
     * @return how many; fewer than the limit means that there are no more for now
     */
    int read(int limit) throws IOException;

    /** Says that a followed file has not changed for a good while. */
    default void noteQuiet() {}

    @Override
    default void close() throws IOException {}
}
