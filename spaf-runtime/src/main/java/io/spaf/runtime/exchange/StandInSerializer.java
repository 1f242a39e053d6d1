package io.spaf.runtime.exchange;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Serializer;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Writes a JDK class that Kryo can neither open nor make as a stand-in that it can. The copy is equal to the original. */
final class StandInSerializer extends Serializer<Object> {
    private final UnaryOperator<Object> replace;
    private final UnaryOperator<Object> restore;

    private StandInSerializer(UnaryOperator<Object> replace, UnaryOperator<Object> restore) {
        this.replace = replace;
        this.restore = restore;
    }

    static Optional<Serializer<?>> of(Class<?> jdkClass) {
        if (Path.class.isAssignableFrom(jdkClass)) {
            return standIn(Object::toString, text -> Path.of((String) text));
        }
        if (Map.Entry.class.isAssignableFrom(jdkClass)) {
            return standIn(StandInSerializer::pairOf, pair -> entryOf((Object[]) pair, jdkClass));
        }
        if (jdkClass == EnumMap.class) {
            return standIn(StandInSerializer::takeApart, parts -> enumMapOf((Object[]) parts));
        }
        boolean hidden = !Modifier.isPublic(jdkClass.getModifiers()) || jdkClass == ConcurrentHashMap.KeySetView.class;
        boolean container = Collection.class.isAssignableFrom(jdkClass) || Map.class.isAssignableFrom(jdkClass);
        return hidden && container && !EnumSet.class.isAssignableFrom(jdkClass)
                ? standIn(StandInSerializer::publicCopyOf, copy -> copy)
                : Optional.empty();
    }

    @Override
    public void write(Kryo kryo, Output out, Object value) {
        kryo.writeClassAndObject(out, replace.apply(value));
    }

    @Override
    public Object read(Kryo kryo, Input in, Class<?> type) {
        return restore.apply(kryo.readClassAndObject(in));
    }

    private static Optional<Serializer<?>> standIn(UnaryOperator<Object> replace, UnaryOperator<Object> restore) {
        return Optional.of(new StandInSerializer(replace, restore));
    }

    /** For {@code List.of}, the unmodifiable views and their like: the public class with the same contents and order. */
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

    private static Object pairOf(Object entry) {
        return new Object[] {((Map.Entry<?, ?>) entry).getKey(), ((Map.Entry<?, ?>) entry).getValue()};
    }

    private static Object entryOf(Object[] pair, Class<?> type) {
        return type == AbstractMap.SimpleEntry.class
                ? new AbstractMap.SimpleEntry<>(pair[0], pair[1])
                : new AbstractMap.SimpleImmutableEntry<>(pair[0], pair[1]);
    }

    /** Only Java serialisation tells an empty map's key type, and only Kryo takes any value. */
    private static Object takeApart(Object value) {
        EnumMap<?, ?> empty = ((EnumMap<?, ?>) value).clone();
        empty.clear();
        return new Object[] {new JavaSerialised(empty), new LinkedHashMap<>((EnumMap<?, ?>) value)};
    }

    @SuppressWarnings("unchecked") // Both parts came from one map.
    private static Object enumMapOf(Object[] parts) {
        Map<Object, Object> map = (Map<Object, Object>) ((JavaSerialised) parts[0]).value();
        map.putAll((Map<?, ?>) parts[1]);
        return map;
    }

    /** Marks a value that {@link DataKryo} leaves to Java serialisation. */
    record JavaSerialised(Serializable value) implements Serializable {}
}
