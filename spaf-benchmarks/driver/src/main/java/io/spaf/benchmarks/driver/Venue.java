package io.spaf.benchmarks.driver;

import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Workload;
import java.io.IOException;

/** Where trials outside their own JVM read and write. */
interface Venue {
    /** The name of an input that holds the workload's records. */
    String input(Workload workload, long records) throws IOException;

    /** The name of a new, empty output. */
    String output() throws IOException;

    /** How many records an output has, cheaply. */
    long count(String output) throws IOException;

    /** Reads an output, and deletes it. */
    Digest.Total take(String output) throws IOException;
}
