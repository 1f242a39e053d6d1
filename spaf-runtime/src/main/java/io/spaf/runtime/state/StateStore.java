package io.spaf.runtime.state;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine keeps the state of one instance of a stage, under the name of the stage's first node. It is read once
 * as the instance opens. The writes of one {@code saveState} call should become durable together or not at all.
 */
public interface StateStore {
    /** Keeps nothing, for a job that starts from the beginning if it does not finish. */
    StateStore FORGETFUL = new StateStore() {
        @Override
        public void load(int bucket, BiConsumer<byte[], byte[]> entries) {}

        @Override
        public void put(int bucket, byte[] key, byte[] value) {}

        @Override
        public void delete(int bucket, byte[] key) {}

        @Override
        public byte @Nullable [] loadCommon() {
            return null;
        }

        @Override
        public void putCommon(byte[] value) {}
    };

    /** Gives each key and value of a {@linkplain io.spaf.runtime.exchange.Buckets bucket} that this instance owns. */
    void load(int bucket, BiConsumer<byte[], byte[]> entries) throws Exception;

    void put(int bucket, byte[] key, byte[] value) throws Exception;

    void delete(int bucket, byte[] key) throws Exception;

    /**
     * The part that belongs to no key: the watermark and the broadcast state. After a change of parallelism, that of any
     * earlier instance will do. Null if none was saved.
     */
    byte @Nullable [] loadCommon() throws Exception;

    void putCommon(byte[] value) throws Exception;
}
