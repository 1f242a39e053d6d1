package io.spaf.spark;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * One source's part in keeping a batch open while the whole job has nothing to do. An empty batch costs Spark as much to
 * schedule as a full one. The first source to read something ends the lull for all.
 */
final class Lull implements AutoCloseable {
    /** The sources in this JVM that are in a batch, and have read nothing in it. */
    private static final AtomicInteger QUIET = new AtomicInteger();

    private final int sleepers;
    private boolean quiet = true;

    /** @param sleepers see {@link Batch#sleepers} */
    Lull(int sleepers) {
        this.sleepers = sleepers;
        QUIET.incrementAndGet();
    }

    boolean holds() {
        return quiet && QUIET.get() == sleepers;
    }

    void leave() {
        if (quiet) {
            quiet = false;
            QUIET.decrementAndGet();
        }
    }

    @Override
    public void close() {
        leave();
    }
}
