package io.spaf.spi;

import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** The key and value classes at one end of an edge. {@code Object} stands for any class, or an unknown one. */
public record RecordType(Class<?> key, Class<?> value) implements Serializable {
    public static final RecordType ANY = new RecordType(Object.class, Object.class);

    /** The class of a type's values, as far as it is known. */
    public static Class<?> erase(Type type) {
        if (type instanceof ParameterizedType generic) {
            return erase(generic.getRawType());
        }
        return type instanceof Class<?> plain
                ? MethodType.methodType(plain).wrap().returnType()
                : Object.class;
    }
}
