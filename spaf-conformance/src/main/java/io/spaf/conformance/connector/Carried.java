package io.spaf.conformance.connector;

/** What a connector brings back of a record that it wrote, besides a value of text. */
public enum Carried {
    /** Keys, and the lack of one. */
    KEYS,
    /** A null value, which is not an empty one. */
    NULL_VALUES,
    /** Headers of text with distinct names, in any order. The connector may add its own. */
    HEADERS,
    /** Null, empty, binary and repeated headers, in order. */
    EXACT_HEADERS,
    /** Timestamps, to the millisecond. */
    TIMESTAMPS
}
