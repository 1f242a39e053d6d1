package io.spaf.samza;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.apache.kafka.common.utils.Bytes;

/** The key of a record in the changelog. It has no stage number, so a stateless step can be added around a node. */
record EntryKey(Shelf shelf, Bytes key) {
    /** The entries that are loaded together. */
    record Shelf(String node, int instance, int bucket) {}

    /** The key of the one entry of an instance that is in no bucket. */
    static EntryKey common(String node, int instance) {
        return new EntryKey(new Shelf(node, instance, -1), new Bytes(new byte[0]));
    }

    static EntryKey decode(byte[] encoded) {
        ByteBuffer in = ByteBuffer.wrap(encoded);
        int nameLength = in.getInt();
        String node = new String(encoded, in.position(), nameLength, UTF_8);
        in.position(in.position() + nameLength);
        Shelf shelf = new Shelf(node, in.getInt(), in.getInt());
        byte[] key = new byte[in.remaining()];
        in.get(key);
        return new EntryKey(shelf, new Bytes(key));
    }

    byte[] encode() {
        byte[] node = shelf.node.getBytes(UTF_8);
        return ByteBuffer.allocate(3 * Integer.BYTES + node.length + key.get().length)
                .putInt(node.length)
                .put(node)
                .putInt(shelf.instance)
                .putInt(shelf.bucket)
                .put(key.get())
                .array();
    }
}
