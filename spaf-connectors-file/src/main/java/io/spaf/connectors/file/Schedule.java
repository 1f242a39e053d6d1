package io.spaf.connectors.file;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Decides which of a reader's files is read next. */
interface Schedule extends Closeable {
    void add(InputFile file);

    /** A file that has something to read, or null if none has now. */
    @Nullable
    InputFile next() throws IOException;

    /** Takes back the file that {@link #next} gave last, which has been read to its end. */
    void ended(InputFile file);

    /** How many files have something to read, or will have once they have settled, and have not been given yet. */
    int waiting();

    /** Whether a file has changed, and has yet to be given. */
    default boolean hasChanged(String splitId) {
        return false;
    }

    @Override
    default void close() throws IOException {}

    /** Each file once, in the order given. */
    final class Once implements Schedule {
        private final Queue<InputFile> unread = new ArrayDeque<>();

        @Override
        public void add(InputFile file) {
            unread.add(file);
        }

        @Override
        public @Nullable InputFile next() {
            return unread.poll();
        }

        @Override
        public void ended(InputFile file) {
            file.split().output().finish();
        }

        @Override
        public int waiting() {
            return unread.size();
        }
    }
}
