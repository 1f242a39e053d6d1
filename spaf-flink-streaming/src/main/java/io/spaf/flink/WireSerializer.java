package io.spaf.flink;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Writes a {@link WireType} as the bytes that the runtime makes of it. Neither type is ever kept in state. */
abstract class WireSerializer<T> extends TypeSerializerSingleton<T> {
    private static final long serialVersionUID = 1L;

    abstract byte[] toBytes(T value);

    abstract T fromBytes(byte[] bytes);

    @Override
    public void serialize(T value, DataOutputView target) throws IOException {
        BytePrimitiveArraySerializer.INSTANCE.serialize(toBytes(value), target);
    }

    @Override
    public T deserialize(DataInputView source) throws IOException {
        return fromBytes(BytePrimitiveArraySerializer.INSTANCE.deserialize(source));
    }

    @Override
    public T deserialize(T reuse, DataInputView source) throws IOException {
        return deserialize(source);
    }

    @Override
    public void copy(DataInputView source, DataOutputView target) throws IOException {
        BytePrimitiveArraySerializer.INSTANCE.copy(source, target);
    }

    @Override
    public T copy(T from) {
        return from;
    }

    @Override
    public T copy(T from, T reuse) {
        return from;
    }

    @Override
    public boolean isImmutableType() {
        return true;
    }

    @Override
    public @Nullable T createInstance() {
        return null;
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        throw new UnsupportedOperationException("Records in flight are not part of a checkpoint");
    }

    /** The receiver is left out, as it has done its work once the packet is routed. */
    static final class OfPacket extends WireSerializer<Packet> {
        private static final long serialVersionUID = 1L;

        @Override
        byte[] toBytes(Packet packet) {
            return packet.bytes();
        }

        @Override
        Packet fromBytes(byte[] bytes) {
            return new Packet(0, bytes);
        }
    }

    /** Flink asks for a serialiser even where an edge is chained. */
    static final class OfSplice extends WireSerializer<Splice> {
        private static final long serialVersionUID = 1L;

        @Override
        byte[] toBytes(Splice splice) {
            throw new UnsupportedOperationException("A splice never leaves its chain");
        }

        @Override
        Splice fromBytes(byte[] bytes) {
            throw new UnsupportedOperationException("A splice never leaves its chain");
        }
    }
}
