package io.spaf.api;

/** A processor's own count, which shows among its node's {@link NodeMetrics}. Only the processor's thread may add to it. */
@FunctionalInterface
public interface Counter {
    /** @param amount not negative */
    void add(long amount);

    default void increment() {
        add(1);
    }
}
