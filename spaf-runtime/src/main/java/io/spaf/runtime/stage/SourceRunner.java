package io.spaf.runtime.stage;

import io.spaf.api.Node.SourceNode;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Message;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitOutput;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one instance of a source: polls its reader, and keeps track of where each split stands. */
public final class SourceRunner implements AutoCloseable {
    private static final int MAX_BATCH = 2048;

    /** Nothing can checkpoint or stop during a poll, so batches shrink until one takes about this long. */
    private static final long BATCH_NANOS = Duration.ofMillis(10).toNanos();

    private static final int MAX_PAUSE_MILLIS = 16;

    private final String node;
    private final SourceConnector connector;
    private final SourceReader reader;
    private final Consumer<Envelope> downstream;
    private final Set<Track> unfinished = new LinkedHashSet<>();
    private final Set<Track> moved = new LinkedHashSet<>();
    private int batch = 1;
    private long emitted;
    private int emptyPolls;
    private @Nullable RuntimeException failure;

    public SourceRunner(SourceNode node, ConnectorContext context, Consumer<Envelope> downstream) {
        this.node = node.name();
        this.connector = node.source().connector();
        this.downstream = downstream;
        this.reader = Failures.call(
                node.name(), "starting", () -> node.source().connector().openReader(context));
    }

    public void add(Split split) {
        Track track = new Track(split);
        unfinished.add(track);
        emptyPolls = 0;
        Failures.run(node, "opening its input", () -> reader.add(split, track));
    }

    /** Passes a batch downstream if one is ready. Returns whether it got anywhere; if not, wait for {@link #pause}. */
    public boolean poll() {
        return poll(MAX_BATCH);
    }

    /** As {@link #poll()}, with a batch of at most {@code limit} records. */
    public boolean poll(int limit) {
        long before = emitted;
        long start = System.nanoTime();
        boolean progressed;
        try {
            progressed = !unfinished.isEmpty() && reader.poll(Math.min(batch, limit));
        } catch (Exception | Error e) {
            throw failure != null ? failure : Failures.during(node, "reading", e);
        }
        if (failure != null) {
            throw failure;
        }
        if (System.nanoTime() - start > BATCH_NANOS) {
            batch = Math.max(1, batch / 2);
        } else if (emitted - before >= batch) {
            batch = Math.min(MAX_BATCH, batch * 2);
        }
        emptyPolls = progressed ? 0 : Math.min(emptyPolls + 1, 4 * MAX_PAUSE_MILLIS);
        return progressed;
    }

    /** How long to wait after an empty poll: a millisecond at first, and longer as the source stays quiet. */
    public Duration pause() {
        return Duration.ofMillis(Math.max(1, emptyPolls / 4));
    }

    /** Whether every split that was added has finished. */
    public boolean exhausted() {
        return unfinished.isEmpty();
    }

    /** The splits that have not finished, each at the position after its last emitted record. */
    public List<Split> unfinished() {
        return unfinished.stream().map(Track::split).toList();
    }

    /** The splits that have moved since the last call. */
    public List<SplitProgress> takeProgress() {
        List<SplitProgress> progress = moved.stream()
                .map(track -> new SplitProgress(track.split(), !unfinished.contains(track)))
                .toList();
        moved.clear();
        return progress;
    }

    /** Commits progress, oldest first, once all that was made from its records is safe in the sinks. */
    public void commit(Collection<SplitProgress> progress) {
        Map<String, Split> latest = new LinkedHashMap<>();
        progress.forEach(step -> latest.put(step.split().id(), step.split()));
        if (!latest.isEmpty()) {
            Failures.run(node, "committing", () -> reader.commit(List.copyOf(latest.values())));
        }
    }

    @Override
    public void close() {
        Failures.run(node, "closing", reader::close);
    }

    private final class Track implements SplitOutput {
        private final String id;
        private final String origin;
        private String position;

        Track(Split split) {
            id = split.id();
            origin = "'" + node + "' at " + connector.locate(id);
            position = split.position();
        }

        Split split() {
            return new Split(id, position);
        }

        @Override
        public void emit(long offset, Message<?, ?> message) {
            emitted++;
            try {
                downstream.accept(new Envelope(message, origin, offset));
            } catch (RuntimeException e) {
                failure = e;
                throw e;
            }
        }

        @Override
        public void reject(long offset, Message<byte[], byte[]> raw, Exception cause) {
            failure = Failures.onRecord(node, new Envelope(raw, origin, offset), cause);
            throw failure;
        }

        @Override
        public void advance(String next) {
            position = next;
            moved.add(this);
        }

        @Override
        public void finish() {
            unfinished.remove(this);
            moved.add(this);
        }
    }
}
