package io.spaf.runtime.stage;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * A receiver behind a method handle. The JIT compiles what is behind it on its own, with the handle's parts as constants.
 *
 * <p>A stage's first node is called like this. With the whole chain inlined, the code that unwraps a record would be too
 * large to inline into the reader that wraps it, and each wrapper would be allocated. A sink is called like this
 * too, as after a long chain of processors its wrappers would lie too deep to inline.
 */
record Gateway(MethodHandle handle) implements Receiver {
    static final MethodType COLLECT = MethodType.methodType(void.class, Object.class, Object.class);

    static Gateway to(Receiver receiver) {
        return receiver instanceof Gateway already
                ? already
                : new Gateway(bind(Receiver.class, receiver, "collect", COLLECT));
    }

    /** A method of an object in this package. */
    static <T> MethodHandle bind(Class<T> owner, T target, String method, MethodType type) {
        try {
            return MethodHandles.lookup().findVirtual(owner, method, type).bindTo(target);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner + " has no method " + method, e);
        }
    }

    @Override
    public void collect(@Nullable Object key, @Nullable Object value) {
        try {
            handle.invokeExact(key, value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}
