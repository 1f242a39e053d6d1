package io.spaf.flink;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.util.function.BiConsumerWithException;
import org.apache.flink.util.function.FunctionWithException;

/** How a source's part of a Flink checkpoint is stored. Later releases must go on reading every version. */
record StateFormat<T>(
        BiConsumerWithException<T, DataOutput, IOException> writer,
        FunctionWithException<DataInput, T, IOException> reader)
        implements SimpleVersionedSerializer<T> {
    private static final int VERSION = 1;

    @Override
    public int getVersion() {
        return VERSION;
    }

    @Override
    public byte[] serialize(T value) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(128);
        writer.accept(value, out);
        return out.getCopyOfBuffer();
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
        if (version != VERSION) {
            throw new IOException(
                    "The checkpoint has format version " + version + ", but this SPAF reads version " + VERSION + ".");
        }
        return reader.apply(new DataInputDeserializer(bytes));
    }
}
