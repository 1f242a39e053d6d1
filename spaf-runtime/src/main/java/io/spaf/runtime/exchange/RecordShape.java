package io.spaf.runtime.exchange;

import io.spaf.api.SpafException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a Java record apart, and puts one together. */
final class RecordShape {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            try {
                return new RecordShape(type);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(type + " is not a record", e);
            }
        }
    };

    private final List<String> names = new ArrayList<>();
    private final Field[] fields;
    private final Constructor<?> constructor;

    private RecordShape(Class<?> type) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        fields = new Field[components.length];
        for (int i = 0; i < components.length; i++) {
            names.add(components[i].getName());
            fields[i] = type.getDeclaredField(components[i].getName());
        }
        constructor = type.getDeclaredConstructor(
                Arrays.stream(fields).map(Field::getType).toArray(Class<?>[]::new));
        AccessibleObject.setAccessible(fields, true);
        constructor.setAccessible(true);
    }

    static RecordShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    List<String> names() {
        return names;
    }

    @Nullable
    Object[] valuesOf(Object record) {
        @Nullable Object[] values = new Object[fields.length];
        try {
            for (int i = 0; i < fields.length; i++) {
                values[i] = fields[i].get(record);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return values;
    }

    /** Null, zero or false for each component. */
    @Nullable
    Object[] defaults() {
        return Arrays.stream(fields)
                .map(field -> Array.get(Array.newInstance(field.getType(), 1), 0))
                .toArray();
    }

    Object make(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new SpafException(
                    "A " + constructor.getName() + " cannot be made from its saved fields: "
                            + (e.getCause() == null ? e : e.getCause()),
                    e);
        }
    }
}
