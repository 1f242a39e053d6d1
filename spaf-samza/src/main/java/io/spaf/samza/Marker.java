package io.spaf.samza;

/** Follows all that a sender has made from the records which the sources read before a checkpoint. */
record Marker(Sender sender, long checkpoint) {
    /** One instance's end of an exchange. */
    record Sender(int exchange, int instance) {}
}
