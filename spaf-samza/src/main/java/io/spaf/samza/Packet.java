package io.spaf.samza;

/** Encoded records on their way to a task. They take up {@link Room} until it has processed them. */
@SuppressWarnings("ArrayRecordComponent") // Packets are never compared.
record Packet(byte[] bytes, Origin origin) {
    /** Who is waiting for that room. */
    @FunctionalInterface
    interface Origin {
        void processed(int bytes, long nanos);
    }
}
