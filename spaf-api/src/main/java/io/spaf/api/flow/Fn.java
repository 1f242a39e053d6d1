package io.spaf.api.flow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The lambdas of a pipeline. Unlike the JDK's they are serialisable, and may throw, which fails the job. */
public final class Fn {
    private Fn() {}

    /** Makes a value. */
    @FunctionalInterface
    public interface Supplier<R extends @Nullable Object> extends Serializable {
        R get() throws Exception;
    }

    /** Makes a value from one. */
    @FunctionalInterface
    public interface Function<A extends @Nullable Object, R extends @Nullable Object> extends Serializable {
        R apply(A a) throws Exception;
    }

    /** Makes a value from two. */
    @FunctionalInterface
    public interface BiFunction<A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
            extends Serializable {
        R apply(A a, B b) throws Exception;
    }

    /** Tests a record. */
    @FunctionalInterface
    public interface Predicate<K extends @Nullable Object, V extends @Nullable Object> extends Serializable {
        boolean test(K key, V value) throws Exception;
    }

    /** Looks at a record. */
    @FunctionalInterface
    public interface Action<K extends @Nullable Object, V extends @Nullable Object> extends Serializable {
        void accept(K key, V value) throws Exception;
    }

    /** Gives a record's time, in milliseconds since 1970. */
    @FunctionalInterface
    public interface Time<K extends @Nullable Object, V extends @Nullable Object> extends Serializable {
        long millis(K key, V value) throws Exception;
    }
}
