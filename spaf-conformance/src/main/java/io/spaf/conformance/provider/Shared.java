package io.spaf.conformance.provider;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A serialisable handle on an object in this JVM, through which a test and its job's processors see the same thing. */
public record Shared<T>(String id) implements Serializable {
    private static final Map<String, Object> OBJECTS = new ConcurrentHashMap<>();

    static <T> Shared<T> of(T object) {
        Shared<T> shared = new Shared<>(UUID.randomUUID().toString());
        OBJECTS.put(shared.id, object);
        return shared;
    }

    @SuppressWarnings("unchecked") // Only of() puts objects in.
    public T get() {
        return (T) Objects.requireNonNull(OBJECTS.get(id), "The test that shared this object has ended");
    }

    void release() {
        OBJECTS.remove(id);
    }
}
