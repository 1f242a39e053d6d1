package io.spaf.runtime.exchange;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers values as they are now, for an error policy. A copy is made only of one that has changed since, because copies
 * lack transient and captured fields, and turning the policy on must not change what a job does.
 */
public final class Keeper {
    private final ValueCodec codec = new ValueCodec(DataKryo::new);
    private final Output buffer = new Output(1024, -1);

    /** Gives the value as it was at this call, any number of times. One that is not data is given as it has become. */
    public Supplier<@Nullable Object> keep(@Nullable Object value) {
        if (value == null) {
            return () -> null;
        }
        if (value instanceof byte[] bytes) {
            byte[] before = bytes.clone();
            return () -> Arrays.equals(bytes, before) ? bytes : before.clone();
        }
        if (Copier.isImmutable(value) || !encode(value)) {
            return () -> value;
        }
        byte[] before = buffer.toBytes();
        return () -> recall(value, before);
    }

    private @Nullable Object recall(Object value, byte[] before) {
        if (encode(value) && Arrays.equals(buffer.getBuffer(), 0, buffer.position(), before, 0, before.length)) {
            return value;
        }
        try {
            codec.reset();
            return codec.read(new Input(before));
        } catch (RuntimeException notData) {
            return value;
        }
    }

    private boolean encode(Object value) {
        buffer.reset();
        codec.reset();
        try {
            codec.write(buffer, value);
            return true;
        } catch (RuntimeException notData) {
            return false;
        }
    }
}
