package io.spaf.runtime.metrics;

import java.util.function.LongSupplier;

/** An engine's own metrics, as one instance of a stage sees them. Any thread may read the values. */
public interface EngineMeters {
    /** Registers a value that only rises. */
    void counter(String node, String name, LongSupplier value);

    /** Registers a value that is -1 while it is unknown. */
    void gauge(String node, String name, LongSupplier value);
}
