package io.spaf.runtime.stage;

import java.util.ArrayDeque;
import java.util.Deque;

/** Things to close, last first, each once, and all of them even if one fails. */
public final class Resources implements AutoCloseable {
    private final Deque<Runnable> closers = new ArrayDeque<>();

    public void add(Runnable closer) {
        closers.push(closer);
    }

    @Override
    public void close() {
        while (!closers.isEmpty()) {
            try {
                closers.pop().run();
            } catch (RuntimeException e) {
                throw closeAfter(e);
            }
        }
    }

    /** Closes everything because of an error, and returns that error to be thrown. */
    public <E extends Throwable> E closeAfter(E error) {
        try {
            close();
        } catch (RuntimeException later) {
            error.addSuppressed(later);
        }
        return error;
    }
}
