package io.spaf.connectors.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.spaf.spi.Message;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitFinder;
import io.spaf.spi.SplitOutput;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A run of one source, which keeps positions as a checkpoint would, and can be restarted from them. */
final class Run implements Closeable {
    final List<Object> keys = new ArrayList<>();
    final List<Object> values = new ArrayList<>();
    final List<Long> lines = new ArrayList<>();
    final List<String> rejections = new ArrayList<>();
    final List<byte[]> rejectedBytes = new ArrayList<>();

    private final SourceConnector source;
    private final Map<String, String> unfinished = new LinkedHashMap<>();
    private final Set<String> known = new HashSet<>();
    private SourceReader reader;

    Run(SourceConnector source) throws IOException {
        this.source = source;
        reader = source.openReader(Connectors.context("reading"));
        find();
    }

    /** Reads a bounded source to its end. */
    static Run of(SourceConnector source) throws IOException {
        try (Run run = new Run(source)) {
            return run.drain();
        }
    }

    Run find() throws IOException {
        try (SplitFinder finder = source.openFinder(Connectors.context("reading"))) {
            for (Split split : finder.find(known)) {
                known.add(split.id());
                unfinished.put(split.id(), split.position());
                reader.add(split, new Output(split.id()));
            }
        }
        return this;
    }

    boolean poll(int limit) throws IOException {
        int before = values.size() + rejections.size();
        boolean moved = reader.poll(limit);
        assertThat(values.size() + rejections.size() - before).isLessThanOrEqualTo(limit);
        return moved;
    }

    Run drain() throws IOException {
        while (!isFinished()) {
            assertThat(poll(1000)).isTrue();
        }
        return this;
    }

    /** Polls a followed source until it has looked at a file that changed, and read all there is. */
    Run awaitChange() throws IOException {
        await().pollInSameThread().pollInterval(Duration.ofMillis(5)).until(() -> poll(Integer.MAX_VALUE));
        return this;
    }

    void awaitValues(Object... expected) {
        await().pollInSameThread().pollInterval(Duration.ofMillis(5)).until(() -> {
            poll(1000);
            return values.size() >= expected.length;
        });
        assertThat(values).containsExactly(expected);
    }

    boolean isFinished() {
        return unfinished.isEmpty();
    }

    Run restart() throws IOException {
        reader.close();
        reader = source.openReader(Connectors.context("reading"));
        for (Map.Entry<String, String> split : unfinished.entrySet()) {
            reader.add(new Split(split.getKey(), split.getValue()), new Output(split.getKey()));
        }
        return this;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private final class Output implements SplitOutput {
        private final String id;

        Output(String id) {
            this.id = id;
        }

        @Override
        public void emit(long offset, Message<?, ?> message) {
            keys.add(message.key());
            values.add(message.value());
            lines.add(offset);
        }

        @Override
        public void reject(long offset, Message<byte[], byte[]> raw, Exception cause) {
            rejections.add(source.locate(id) + " " + offset + ": " + cause.getMessage());
            rejectedBytes.add(raw.value());
        }

        @Override
        public void advance(String position) {
            assertThat(unfinished.put(id, position)).isNotNull();
        }

        @Override
        public void finish() {
            assertThat(unfinished.remove(id)).isNotNull();
        }
    }
}
