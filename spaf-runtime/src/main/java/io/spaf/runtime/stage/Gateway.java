package io.spaf.runtime.stage;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Calls a stage's first node in a way that the JIT cannot see through. With the whole chain inlined behind it, the code
 * that unwraps a record would be too large to inline into the reader that wraps it, and each wrapper would be allocated.
 */
final class Gateway {
    private final MethodHandle collect;

    Gateway(Receiver head) {
        try {
            collect = MethodHandles.lookup()
                    .findVirtual(
                            Receiver.class, "collect", MethodType.methodType(void.class, Object.class, Object.class))
                    .bindTo(head);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Receiver has no method collect", e);
        }
    }

    void collect(@Nullable Object key, @Nullable Object value) {
        try {
            collect.invokeExact(key, value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}
