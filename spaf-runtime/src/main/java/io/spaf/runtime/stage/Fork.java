package io.spaf.runtime.stage;

import io.spaf.runtime.exchange.Copier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a record to several children. Each processor gets its own copy; sinks and exchanges only read it. */
final class Fork implements Receiver {
    private final Receiver[] readers;
    private final Receiver[] processors;
    private final Copier copier = new Copier();
    private final String node;
    private final EdgeCounter counter;
    private final Cursor cursor;

    Fork(String node, EdgeCounter counter, List<Receiver> readers, List<Receiver> processors, Cursor cursor) {
        this.node = node;
        this.counter = counter;
        this.readers = readers.toArray(Receiver[]::new);
        this.processors = processors.toArray(Receiver[]::new);
        this.cursor = cursor;
    }

    @Override
    public void collect(@Nullable Object key, @Nullable Object value) {
        counter.records++;
        try {
            for (Receiver reader : readers) {
                reader.collect(key, value);
            }
            for (Receiver processor : processors) {
                processor.collect(copier.copy(key), copier.copy(value));
            }
        } catch (RuntimeException | Error e) {
            throw cursor.blame(node, e);
        }
    }
}
