package io.spaf.connectors.kafka;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * Bounds the bytes of the values in one poll. Kafka limits only what is fetched, which may be compressed a thousandfold.
 * Values past the ration are dropped as they are unpacked, to be fetched again.
 */
final class Ration implements Deserializer<byte[]> {
    private static final long BYTES = 32 << 20;
    private static final byte[] DROPPED = new byte[0];

    private long left;

    /** Called before each poll. */
    void renew() {
        left = BYTES;
    }

    /** How many of a partition's records came before the first that was dropped. */
    static int kept(List<ConsumerRecord<byte[], byte[]>> records) {
        int count = 0;
        while (count < records.size() && records.get(count).value() != DROPPED) {
            count++;
        }
        return count;
    }

    @Override
    public byte[] deserialize(String topic, Headers headers, byte[] value) {
        // Until a header has been read, it holds on to the buffer of its whole record.
        for (Header header : headers.toArray()) {
            header.key();
            header.value();
        }
        return deserialize(topic, value);
    }

    @Override
    public byte[] deserialize(String topic, byte[] value) {
        if (left <= 0) {
            return DROPPED;
        }
        left -= value.length;
        return value;
    }
}
