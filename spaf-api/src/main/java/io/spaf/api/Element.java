package io.spaf.api;

import org.jspecify.annotations.Nullable;

/** A key and a value, either of which may be null. */
public record Element<K extends @Nullable Object, V extends @Nullable Object>(K key, V value) {
    public static <K extends @Nullable Object, V extends @Nullable Object> Element<K, V> of(K key, V value) {
        return new Element<>(key, value);
    }
}
