package io.spaf.runtime.exchange;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes deep copies by the encoding of an exchange, so a value behaves the same whether or not its edge is fused. */
public final class Copier {
    private static final Set<Class<?>> IMMUTABLE_CLASSES = Set.of(
            String.class,
            Long.class,
            Integer.class,
            Short.class,
            Byte.class,
            Double.class,
            Float.class,
            Boolean.class,
            Character.class,
            BigDecimal.class,
            BigInteger.class,
            UUID.class);

    private static final ClassValue<Boolean> IMMUTABLE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return isImmutable(type, new HashSet<>());
        }
    };

    private final ValueCodec codec = new ValueCodec(DataKryo::new);
    private final Output buffer = new Output(1024, -1);

    /** Whether nothing in the value can change. */
    public static boolean isImmutable(Object value) {
        return value instanceof String || value instanceof Long || IMMUTABLE.get(value.getClass());
    }

    /** A copy, or the value itself if nothing in it can change. */
    public @Nullable Object copy(@Nullable Object value) {
        if (value == null || isImmutable(value)) {
            return value;
        }
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        Object shallow = shallowCopy(value);
        if (shallow != null) {
            return shallow;
        }
        buffer.reset();
        codec.reset();
        codec.write(buffer, value);
        codec.reset();
        return codec.read(new Input(buffer.getBuffer(), 0, buffer.position()));
    }

    /** Of the usual maps and lists, such as a CSV row, if nothing in them can change. */
    private static @Nullable Object shallowCopy(Object value) {
        if (value instanceof HashMap<?, ?> map
                && (map.getClass() == HashMap.class || map.getClass() == LinkedHashMap.class)) {
            return allImmutable(map.keySet()) && allImmutable(map.values()) ? map.clone() : null;
        }
        return value.getClass() == ArrayList.class && allImmutable((ArrayList<?>) value)
                ? ((ArrayList<?>) value).clone()
                : null;
    }

    private static boolean allImmutable(Collection<?> items) {
        return items.stream().allMatch(item -> item == null || isImmutable(item));
    }

    private static boolean isImmutable(Class<?> type, Set<Class<?>> seen) {
        if (!type.isRecord()) {
            return type.isPrimitive()
                    || Enum.class.isAssignableFrom(type)
                    || IMMUTABLE_CLASSES.contains(type)
                    || (type.getPackageName().equals("java.time") && !type.isArray());
        }
        if (seen.add(type)) {
            for (RecordComponent component : type.getRecordComponents()) {
                if (!isImmutable(component.getType(), seen)) {
                    return false;
                }
            }
        }
        return true;
    }
}
