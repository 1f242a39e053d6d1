package io.spaf.api.flow;

import java.util.function.Consumer;

/** A choice about late records, kept until the step that it is for has been added. */
record LateRoute(Operation.Late late, Consumer<Flow<?, ?>> connector) {
    <K, V> Flow<K, V> connect(Flow<K, V> results) {
        connector.accept(results);
        return results;
    }
}
