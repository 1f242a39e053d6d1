package io.spaf.runtime.stage;

import io.spaf.api.flow.Fn;
import io.spaf.api.flow.Simple;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Joins {@link Simple} steps into one method handle, which calls their functions one after the other. Processors that
 * call each other nest too deeply for the JIT to inline more than a few, and so to spare the objects between them.
 */
@SuppressWarnings({"NullAway", "unchecked"}) // Users' values may be null, and their types are erased.
final class Fusion {
    private Fusion() {}

    static Receiver of(Simple.MapValues<?, ?, ?> simple, ProcessorStep step, EdgeCounter counter) {
        Mapper mapper = new Mapper((Fn.Function<Object, Object>) simple.mapper(), step, counter);
        MethodHandle apply = Gateway.bind(Mapper.class, mapper, "apply", MethodType.genericMethodType(1));
        return new Gateway(MethodHandles.filterArguments(Gateway.to(step.next).handle(), 1, apply));
    }

    static Receiver of(Simple.Filter<?, ?> simple, ProcessorStep step, EdgeCounter counter) {
        Tester tester = new Tester((Fn.Predicate<Object, Object>) simple.keep(), step, counter);
        MethodHandle test = Gateway.bind(Tester.class, tester, "test", Gateway.COLLECT.changeReturnType(boolean.class));
        return new Gateway(MethodHandles.guardWithTest(
                test, Gateway.to(step.next).handle(), MethodHandles.empty(Gateway.COLLECT)));
    }

    /** The JIT trusts a record's fields not to change, so it knows which function this calls. */
    record Mapper(Fn.Function<Object, Object> function, ProcessorStep step, EdgeCounter counter) {
        @Nullable
        Object apply(@Nullable Object value) {
            counter.records++;
            try {
                return function.apply(value);
            } catch (Exception | Error e) {
                throw step.blame(e);
            }
        }
    }

    record Tester(Fn.Predicate<Object, Object> predicate, ProcessorStep step, EdgeCounter counter) {
        boolean test(@Nullable Object key, @Nullable Object value) {
            counter.records++;
            try {
                return predicate.test(key, value);
            } catch (Exception | Error e) {
                throw step.blame(e);
            }
        }
    }
}
