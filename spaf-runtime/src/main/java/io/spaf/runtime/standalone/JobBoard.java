package io.spaf.runtime.standalone;

import io.spaf.api.NodeMetrics;
import io.spaf.runtime.job.EngineJob.Outcome;
import io.spaf.runtime.stage.NodeCounter;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Where the workers of an embedded job and the code that started it leave word for each other. An engine serialises what
 * it gives its workers, so they carry the {@link #id} and look the board up. On a cluster they find none.
 */
public final class JobBoard implements AutoCloseable {
    private static final Map<String, JobBoard> OPEN = new ConcurrentHashMap<>();

    private final String id = UUID.randomUUID().toString();
    private final Queue<NodeCounter> counters = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final Map<String, Outcome> endedReaders = new HashMap<>();
    private volatile boolean stopRequested;

    private JobBoard() {}

    public static JobBoard open() {
        JobBoard board = new JobBoard();
        OPEN.put(board.id, board);
        return board;
    }

    public static Optional<JobBoard> find(String id) {
        return Optional.ofNullable(OPEN.get(id));
    }

    public String id() {
        return id;
    }

    public void addCounters(Collection<NodeCounter> more) {
        counters.addAll(more);
    }

    public Map<String, NodeMetrics> metrics() {
        return NodeCounter.total(counters);
    }

    /** Only the first error counts, as the later ones tend to follow from it. */
    public synchronized void fail(Throwable error) {
        failure.complete(error);
        notifyAll();
    }

    /** Completes with the first error. */
    public CompletableFuture<Throwable> failure() {
        return failure;
    }

    /** Notes that an instance of a source has made its last commit. One that was restarted may say so again. */
    public synchronized void readerEnded(String source, int instance, Outcome outcome) {
        endedReaders.put(instance + " " + source, outcome);
        notifyAll();
    }

    /** Waits until that many instances of sources have ended, or there is an error. Says whether all of them finished. */
    public synchronized boolean awaitReaders(int count) throws InterruptedException {
        while (endedReaders.size() < count && !failure.isDone()) {
            wait();
        }
        return Collections.frequency(endedReaders.values(), Outcome.FINISHED) == count;
    }

    public void requestStop() {
        stopRequested = true;
    }

    public boolean stopRequested() {
        return stopRequested;
    }

    /** Workers no longer find the board. Those who hold it can still read it. */
    @Override
    public void close() {
        OPEN.remove(id);
    }
}
