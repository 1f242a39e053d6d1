package io.spaf.api;

/** How the records on an edge reach the parallel instances of the node at its end. */
public enum Routing {
    /**
     * Each record stays with the instance that made it. Where the two ends differ in parallelism, records with equal
     * keys go to one instance, which keeps their order, and records without a key are dealt out in turn.
     */
    FORWARD,
    /** Records are dealt out in turn, whatever their key, so their order is not kept. */
    REBALANCE,
    /** Every instance gets every record. */
    BROADCAST,
    /**
     * Records with equal keys go to one instance, from whichever sender, and a processor there has state and timers. A
     * key is null, a boxed primitive, a string, an enum, a {@code byte[]}, a UUID, an {@code Instant}, a {@code
     * LocalDate}, or a record or list of these.
     */
    BY_KEY
}
