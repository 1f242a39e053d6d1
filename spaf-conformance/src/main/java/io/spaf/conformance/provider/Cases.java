package io.spaf.conformance.provider;

/** A group of the suite's tests. */
interface Cases {
    /** The current test's own rig. */
    Rig rig();
}
