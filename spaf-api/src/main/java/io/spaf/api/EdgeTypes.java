package io.spaf.api;

import io.spaf.api.Node.ProcessorNode;
import io.spaf.api.Node.SinkNode;
import io.spaf.api.Node.SourceNode;
import io.spaf.spi.RecordType;
import java.lang.reflect.Modifier;

/** Refuses an edge whose two ends visibly disagree on the key or value class. */
final class EdgeTypes {
    private EdgeTypes() {}

    static void check(Node parent, Node child) {
        RecordType emitted = emittedBy(parent);
        RecordType taken = takenBy(child);
        if (disjoint(emitted.key(), taken.key())) {
            throw mismatch(parent, child, "keys", emitted.key(), taken.key(), "key-format");
        }
        if (disjoint(emitted.value(), taken.value())) {
            throw mismatch(parent, child, "values", emitted.value(), taken.value(), "format");
        }
    }

    private static RecordType emittedBy(Node node) {
        if (node instanceof SourceNode source) {
            return source.source().connector().recordType();
        }
        return node instanceof ProcessorNode step
                ? ProcessorTypes.of(step.processor()).output()
                : RecordType.ANY;
    }

    private static RecordType takenBy(Node node) {
        if (node instanceof SinkNode sink) {
            return sink.sink().connector().recordType();
        }
        return node instanceof ProcessorNode step
                ? ProcessorTypes.of(step.processor()).input()
                : RecordType.ANY;
    }

    /** Whether no object can be of both classes, by the rule that the compiler has for casts. */
    private static boolean disjoint(Class<?> emitted, Class<?> taken) {
        if (emitted == Void.class || emitted.isAssignableFrom(taken) || taken.isAssignableFrom(emitted)) {
            return false;
        }
        return !(emitted.isInterface() && isOpen(taken)) && !(taken.isInterface() && isOpen(emitted));
    }

    private static boolean isOpen(Class<?> type) {
        return !Modifier.isFinal(type.getModifiers());
    }

    private static TopologyException mismatch(
            Node parent, Node child, String part, Class<?> emitted, Class<?> taken, String formatKey) {
        String message = "Node '%s' emits %s of type %s, but '%s' takes %s."
                .formatted(parent.name(), part, emitted.getTypeName(), child.name(), taken.getTypeName());
        String advice = " Check '%s.%s' in the configuration, and the class given to %s.";
        if (parent instanceof SourceNode node) {
            message += advice.formatted(node.source().block(), formatKey, "createSource");
        } else if (child instanceof SinkNode node) {
            message += advice.formatted(node.sink().block(), formatKey, "createSink");
        }
        return new TopologyException(message);
    }
}
