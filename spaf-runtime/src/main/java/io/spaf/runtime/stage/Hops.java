package io.spaf.runtime.stage;

import io.spaf.api.Processor;
import io.spaf.api.flow.Simple;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Objects;

/**
 * Gives each class of processor its own copy of the class {@link Hop}. The JIT profiles a call by its place in the code:
 * one shared class would see every processor there and inline none, while each copy sees one.
 */
final class Hops {
    private static final ClassValue<Constructor<?>> COPIES = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> processorClass) {
            try (InputStream bytes = Objects.requireNonNull(Hop.class.getResourceAsStream("Hop.class"))) {
                return MethodHandles.lookup()
                        .defineHiddenClass(bytes.readAllBytes(), true)
                        .lookupClass()
                        .getDeclaredConstructors()[0];
            } catch (IOException | IllegalAccessException e) {
                throw new IllegalStateException("Cannot copy " + Hop.class, e);
            }
        }
    };

    private Hops() {}

    static Receiver to(ProcessorStep step, String parent, EdgeCounter counter) {
        Processor<?, ?, ?, ?> processor = step.processor;
        if (processor instanceof Simple.MapValues<?, ?, ?> simple) {
            return Fusion.of(simple, step, counter);
        }
        if (processor instanceof Simple.Filter<?, ?> simple) {
            return Fusion.of(simple, step, counter);
        }
        return (Receiver) Failures.call(
                step.node(), "starting", () -> COPIES.get(processor.getClass()).newInstance(step, parent, counter));
    }
}
