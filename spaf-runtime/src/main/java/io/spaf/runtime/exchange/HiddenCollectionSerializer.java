package io.spaf.runtime.exchange;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Serializer;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes the JDK's non-public collections, such as {@code List.of} and the unmodifiable views, as the public class with
 * the same contents and order. The copy is equal to the original, and modifiable.
 */
final class HiddenCollectionSerializer extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output out, Object hidden) {
        kryo.writeClassAndObject(out, publicCopyOf(hidden));
    }

    @Override
    public Object read(Kryo kryo, Input in, Class<?> type) {
        return kryo.readClassAndObject(in);
    }

    private static Object publicCopyOf(Object hidden) {
        if (hidden instanceof SortedMap<?, ?> map) {
            return new TreeMap<>(map);
        }
        if (hidden instanceof Map<?, ?> map) {
            return new LinkedHashMap<>(map);
        }
        if (hidden instanceof SortedSet<?> set) {
            return new TreeSet<>(set);
        }
        return hidden instanceof Set<?> set ? new LinkedHashSet<>(set) : new ArrayList<>((Collection<?>) hidden);
    }
}
