package io.spaf.flink;

/** The runtime's packet, and the instance that Flink's partitioner sends it to. */
@SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
record Packet(int receiver, byte[] bytes) {}
