package io.spaf.api;

import io.spaf.spi.RecordType;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;

/** As much of a processor's types as survives compilation: all four of a class, the input of a lambda. */
record ProcessorTypes(RecordType input, RecordType output) {
    private static final ProcessorTypes UNKNOWN = new ProcessorTypes(RecordType.ANY, RecordType.ANY);

    static ProcessorTypes of(Processor<?, ?, ?, ?> processor) {
        return processor.getClass().isSynthetic() ? ofLambda(processor) : ofClass(processor.getClass());
    }

    private static ProcessorTypes ofClass(Class<?> type) {
        List<Method> candidates = Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals("process") && !method.isBridge())
                .filter(method -> method.getParameterCount() == 3 && method.getParameterTypes()[2] == Collector.class)
                .toList();
        if (candidates.size() != 1) {
            return UNKNOWN;
        }
        Type[] parameters = candidates.get(0).getGenericParameterTypes();
        RecordType output = parameters[2] instanceof ParameterizedType collector
                ? firstTwo(collector.getActualTypeArguments())
                : RecordType.ANY;
        return new ProcessorTypes(firstTwo(parameters), output);
    }

    private static ProcessorTypes ofLambda(Processor<?, ?, ?, ?> lambda) {
        try {
            Method writeReplace = lambda.getClass().getDeclaredMethod("writeReplace");
            writeReplace.setAccessible(true);
            String descriptor = ((SerializedLambda) writeReplace.invoke(lambda)).getInstantiatedMethodType();
            MethodType signature = MethodType.fromMethodDescriptorString(
                    descriptor, lambda.getClass().getClassLoader());
            // A subinterface of Processor may have a functional method of another shape.
            return signature.parameterCount() == 3 && signature.parameterType(2) == Collector.class
                    ? new ProcessorTypes(firstTwo(signature.parameterArray()), RecordType.ANY)
                    : UNKNOWN;
        } catch (ReflectiveOperationException | InaccessibleObjectException hidden) {
            return UNKNOWN;
        }
    }

    private static RecordType firstTwo(Type[] types) {
        return new RecordType(RecordType.erase(types[0]), RecordType.erase(types[1]));
    }
}
