package io.spaf.benchmarks.samza;

import java.nio.ByteBuffer;
import org.apache.samza.config.Config;
import org.apache.samza.serializers.Serde;
import org.apache.samza.serializers.SerdeFactory;

/** A time with an amount, or a window's start with a key. */
public record Pair(long millis, long number) {
    /** Sorts by time in a store. It is public because Samza makes it by reflection. */
    public record Bytes() implements Serde<Pair>, SerdeFactory<Pair> {
        @Override
        public byte[] toBytes(Pair pair) {
            return ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(pair.millis())
                    .putLong(pair.number())
                    .array();
        }

        @Override
        public Pair fromBytes(byte[] bytes) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            return new Pair(buffer.getLong(), buffer.getLong());
        }

        @Override
        public Serde<Pair> getSerde(String name, Config config) {
            return this;
        }
    }
}
