package io.spaf.connectors.file;

import static java.lang.invoke.MethodType.methodType;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import io.spaf.spi.RecordType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record class of simple values with nothing to tell Jackson, which is how most rows are declared. Such a record is
 * made and taken apart here in half of Jackson's time. Whatever fails here is left to Jackson, to accept or to explain.
 */
record PlainRecord(List<Part> parts, MethodHandle constructor) {
    /** Jackson limits the length of numbers, whose parsing takes quadratic time. */
    private static final int LONGEST_VALUE = 100;

    private static final Map<String, Boolean> TRUTHS =
            Map.of("true", true, "false", false, "TRUE", true, "FALSE", false, "True", true, "False", false);
    private static final Map<Class<?>, Function<String, @Nullable Object>> PARSERS = Map.of(
            String.class, text -> text,
            Integer.class, Integer::valueOf,
            Long.class, Long::valueOf,
            Double.class, Double::valueOf,
            BigDecimal.class, BigDecimal::new,
            Boolean.class, TRUTHS::get,
            LocalDate.class, LocalDate::parse,
            Instant.class, Instant::parse);

    record Part(String name, Function<String, @Nullable Object> parser, boolean isText, MethodHandle accessor) {
        @Nullable
        Object parse(@Nullable String text) {
            if (text == null || isText) {
                return text;
            }
            return Objects.requireNonNull(text.length() > LONGEST_VALUE ? null : parser.apply(text));
        }
    }

    /** Null if the class is not one. */
    static @Nullable PlainRecord of(Class<?> type, ObjectMapper mapper) {
        if (!type.isRecord() || !isPlain(type, mapper)) {
            return null;
        }
        try {
            List<Part> parts = new ArrayList<>();
            List<Class<?>> types = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                Function<String, @Nullable Object> parser = PARSERS.get(RecordType.erase(component.getType()));
                Method accessor = component.getAccessor();
                if (parser == null || !accessor.trySetAccessible()) {
                    return null;
                }
                MethodHandle getter =
                        MethodHandles.lookup().unreflect(accessor).asType(methodType(Object.class, Object.class));
                parts.add(new Part(component.getName(), parser, component.getType() == String.class, getter));
                types.add(component.getType());
            }
            Constructor<?> canonical = type.getDeclaredConstructor(types.toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return new PlainRecord(parts, fromTexts(canonical, parts));
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    /** As one handle, the parsers and the constructor are compiled together, and no number is boxed between them. */
    private static MethodHandle fromTexts(Constructor<?> canonical, List<Part> parts)
            throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle parse = lookup.findVirtual(Part.class, "parse", methodType(Object.class, String.class));
        MethodHandle[] parsers = new MethodHandle[parts.size()];
        Class<?>[] types = canonical.getParameterTypes();
        Arrays.setAll(parsers, i -> parse.bindTo(parts.get(i)).asType(methodType(types[i], String.class)));
        return MethodHandles.filterArguments(lookup.unreflectConstructor(canonical), 0, parsers)
                .asSpreader(String[].class, parts.size())
                .asType(methodType(Object.class, String[].class));
    }

    private static boolean isPlain(Class<?> type, ObjectMapper mapper) {
        List<String> components = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        Stream<AnnotatedElement> declared = Stream.<AnnotatedElement[]>of(
                        new Class<?>[] {type},
                        type.getDeclaredFields(),
                        type.getDeclaredMethods(),
                        type.getDeclaredConstructors())
                .flatMap(Stream::of);
        return !components.isEmpty()
                && declared.allMatch(element -> element.getAnnotations().length == 0)
                && Stream.of(type.getInterfaces())
                        .allMatch(each -> each.getName().startsWith("java."))
                && mapper.getSerializationConfig().introspect(mapper.constructType(type)).findProperties().stream()
                        .map(BeanPropertyDefinition::getName)
                        .toList()
                        .equals(components);
    }

    /** The record with these texts as its parts, or null if that fails. */
    @Nullable
    Object make(@Nullable String[] texts) {
        try {
            return (Object) constructor.invokeExact(texts);
        } catch (Throwable leftToJackson) {
            return null;
        }
    }

    /** The record's parts, or null if that fails. */
    @Nullable
    Object @Nullable [] takeApart(Object record) {
        Object[] values = new Object[parts.size()];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = (Object) parts.get(i).accessor.invokeExact(record);
            }
            return values;
        } catch (Throwable leftToJackson) {
            return null;
        }
    }
}
