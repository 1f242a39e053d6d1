package io.spaf.runtime.exchange;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Serializer;
import com.esotericsoftware.kryo.kryo5.objenesis.strategy.StdInstantiatorStrategy;
import com.esotericsoftware.kryo.kryo5.serializers.DefaultSerializers;
import com.esotericsoftware.kryo.kryo5.serializers.JavaSerializer;
import com.esotericsoftware.kryo.kryo5.util.DefaultInstantiatorStrategy;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;

/** A Kryo that gives back an equal value for any class of data, with nothing to register and no JVM flags. */
final class DataKryo extends Kryo {
    private static final Set<String> SERIALISATION_HOOKS = Set.of("writeObject", "readObject", "writeReplace");

    DataKryo() {
        setRegistrationRequired(false);
        setReferences(true);
        setAutoReset(false);
        setOptimizedGenerics(false);
        setClassLoader(Thread.currentThread().getContextClassLoader());
        setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        addDefaultSerializer(UUID.class, new DefaultSerializers.UUIDSerializer());
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    public Serializer getDefaultSerializer(Class type) {
        Class<?> known = type;
        boolean container = Collection.class.isAssignableFrom(known) || Map.class.isAssignableFrom(known);
        if (container
                && isJdk(known)
                && !Modifier.isPublic(known.getModifiers())
                && !EnumSet.class.isAssignableFrom(known)) {
            return new HiddenCollectionSerializer();
        }
        // Kryo would keep only the elements or the milliseconds of these, or could not make one.
        boolean richer = (container && !isJdk(known))
                || known == EnumMap.class
                || known == ArrayBlockingQueue.class
                || (Date.class.isAssignableFrom(known) && known != Date.class);
        return richer ? newDefaultSerializer(known) : super.getDefaultSerializer(known);
    }

    /** Field by field, unless the fields are closed to reflection or the class has its own way to be serialised. */
    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    protected Serializer newDefaultSerializer(Class type) {
        return Serializable.class.isAssignableFrom(type) && hidesState(type)
                ? new JavaSerializer()
                : super.newDefaultSerializer(type);
    }

    private static boolean hidesState(Class<?> type) {
        if (type == null || type == Object.class || type == Number.class) {
            return false;
        }
        return isJdk(type)
                || Arrays.stream(type.getDeclaredMethods()).anyMatch(m -> SERIALISATION_HOOKS.contains(m.getName()))
                || hidesState(type.getSuperclass());
    }

    private static boolean isJdk(Class<?> type) {
        return type.getName().startsWith("java.") || type.getName().startsWith("javax.");
    }
}
