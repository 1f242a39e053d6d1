package io.spaf.conformance.provider;

import io.spaf.spi.Message;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Where a sink writes in memory. As in a real system, a record is safe only once its writer has been flushed. */
public final class MemoryOutput {
    final AtomicInteger openWriters = new AtomicInteger();
    private final Queue<Message<?, ?>> safe = new ConcurrentLinkedQueue<>();
    private final AtomicInteger written = new AtomicInteger();
    private volatile boolean broken;

    /** The flushed records. Those of one writer are in order. */
    public List<Message<?, ?>> messages() {
        return List.copyOf(safe);
    }

    /** The values of the flushed records. */
    public List<Object> values() {
        return safe.stream().<Object>map(Message::value).toList();
    }

    /** How many records have reached a writer, flushed or not. */
    public int written() {
        return written.get();
    }

    /** Makes every flush that has something to write fail. */
    void breakDown() {
        broken = true;
    }

    SinkWriter openWriter() {
        openWriters.incrementAndGet();
        return new Writer();
    }

    private final class Writer implements SinkWriter {
        private final List<Message<?, ?>> pending = new ArrayList<>();

        @Override
        public void write(Message<?, ?> message) {
            Object value = message.value() instanceof byte[] bytes ? bytes.clone() : message.value();
            pending.add(new Message<>(message.key(), value, message.timestamp(), message.headers()));
            written.incrementAndGet();
        }

        @Override
        public void flush() throws IOException {
            if (broken && !pending.isEmpty()) {
                throw new IOException("the disk is full");
            }
            safe.addAll(pending);
            pending.clear();
        }

        @Override
        public void close() {
            openWriters.decrementAndGet();
        }
    }
}
