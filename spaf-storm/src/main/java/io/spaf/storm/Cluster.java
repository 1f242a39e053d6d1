package io.spaf.storm;

import java.io.Closeable;

/** Where one topology runs, as the code that started it sees that. Closing it ends the topology. */
interface Cluster extends Closeable {
    /** Whether there is any use in waiting on for the topology to end by itself. */
    boolean isRunning();
}
