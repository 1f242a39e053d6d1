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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A Kryo that gives back an equal value for any class of data, with nothing to register and no JVM flags. */
class DataKryo extends Kryo {
    private static final Set<String> SERIALISATION_HOOKS = Set.of("writeObject", "readObject", "writeReplace");

    DataKryo() {
        setRegistrationRequired(false);
        setReferences(true);
        setAutoReset(false);
        setOptimizedGenerics(false);
        setClassLoader(Thread.currentThread().getContextClassLoader());
        setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        addDefaultSerializer(UUID.class, new DefaultSerializers.UUIDSerializer());
        addDefaultSerializer(StandInSerializer.JavaSerialised.class, new JavaSerializer());
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    public Serializer getDefaultSerializer(Class type) {
        Optional<Serializer<?>> standIn = isJdk(type) ? StandInSerializer.of(type) : Optional.empty();
        if (standIn.isPresent()) {
            return standIn.get();
        }
        return holdsMoreThanKryoKeeps(type) ? newDefaultSerializer(type) : super.getDefaultSerializer(type);
    }

    /** Field by field, unless the fields are closed to reflection or the class has its own way to be serialised. */
    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    protected Serializer newDefaultSerializer(Class type) {
        return Serializable.class.isAssignableFrom(type) && hidesState(type)
                ? new JavaSerializer()
                : super.newDefaultSerializer(type);
    }

    /** Of a date Kryo keeps the milliseconds. Of a collection it keeps the elements, and adds them to a new one. */
    private static boolean holdsMoreThanKryoKeeps(Class<?> type) {
        if (Date.class.isAssignableFrom(type)) {
            return type != Date.class;
        }
        boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        return container && (addsFields(type) || !(isJdk(type) || hasEmptyConstructor(type)));
    }

    private static boolean addsFields(Class<?> type) {
        return !isJdk(type)
                && (Arrays.stream(type.getDeclaredFields()).anyMatch(field -> !Modifier.isStatic(field.getModifiers()))
                        || addsFields(type.getSuperclass()));
    }

    private static boolean hasEmptyConstructor(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors()).anyMatch(made -> made.getParameterCount() == 0);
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
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }
}
