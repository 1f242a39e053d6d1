package io.spaf.runtime.stage;

import io.spaf.api.Headers;
import io.spaf.api.Node.ProcessorNode;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.spi.Message;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One instance of a processor, and the context that it sees. */
final class ProcessorStep implements ProcessorContext {
    final Processor<@Nullable Object, @Nullable Object, @Nullable Object, @Nullable Object> processor;
    final NodeCounter counter;
    final Receiver next;

    private final String node;
    private final int instance;
    private final int parallelism;
    private final Cursor cursor;
    private String parent = "";

    /** The record as it came in, kept only while the processor has changed its time or headers. */
    private @Nullable Message<?, ?> original;

    @SuppressWarnings("unchecked") // A wrong type shows as a ClassCastException in process, which names the node.
    ProcessorStep(
            ProcessorNode node, int instance, int parallelism, Cursor cursor, NodeCounter counter, Receiver next) {
        this.node = node.name();
        this.instance = instance;
        this.parallelism = parallelism;
        this.processor = (Processor<@Nullable Object, @Nullable Object, @Nullable Object, @Nullable Object>)
                Failures.call(node.name(), "being copied", () -> Clones.of(node.processor()));
        this.cursor = cursor;
        this.counter = counter;
        this.next = next;
    }

    void init() {
        Failures.run(node, "starting", () -> processor.init(this));
    }

    void close() {
        Failures.run(node, "closing", processor::close);
    }

    /** Called before each {@code process}. */
    @SuppressWarnings("ReferenceEquality") // Saves a write barrier.
    void enter(String sender) {
        if (parent != sender) {
            parent = sender;
        }
    }

    RuntimeException blame(Throwable cause) {
        return cursor.blame(node, cause);
    }

    /** Called after each {@code process}, so that the parent and its other children see the record as it was. */
    void leave() {
        if (original != null) {
            cursor.timestamp = original.timestamp();
            cursor.headers = original.headers();
            original = null;
        }
    }

    @Override
    public String node() {
        return node;
    }

    @Override
    public int instance() {
        return instance;
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public String parent() {
        cursor.requireRecord();
        return parent;
    }

    @Override
    public Optional<Instant> timestamp() {
        cursor.requireRecord();
        return cursor.timestamp == Message.NO_TIMESTAMP
                ? Optional.empty()
                : Optional.of(Instant.ofEpochMilli(cursor.timestamp));
    }

    @Override
    public Headers headers() {
        cursor.requireRecord();
        return cursor.headers;
    }

    @Override
    public void setTimestamp(Instant timestamp) {
        keepOriginal();
        cursor.timestamp = timestamp.toEpochMilli();
    }

    @Override
    public void setHeaders(Headers headers) {
        keepOriginal();
        cursor.headers = Objects.requireNonNull(headers, "Use Headers.NONE for no headers");
    }

    private void keepOriginal() {
        if (original == null) {
            original = cursor.wrap(null, null).message();
        }
    }
}
