package io.spaf.samza;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.samza.config.Config;
import org.jspecify.annotations.Nullable;

/** This process's part in a job. Samza makes its plug-ins from strings alone, so they are told an id to look up here. */
final class Worker implements AutoCloseable {
    /** The key of that id in Samza's configuration. */
    static final String ID = "systems." + InProcessSystem.NAME + ".id";

    private static final Map<String, Worker> OPEN = new ConcurrentHashMap<>();

    private final String id = UUID.randomUUID().toString();
    private final Tasks tasks;
    private final @Nullable Generations generations;
    private volatile @Nullable Share share;

    private Worker(Tasks tasks, @Nullable Generations generations) {
        this.tasks = tasks;
        this.generations = generations;
    }

    /** @param generations null if the job is embedded */
    static Worker open(Tasks tasks, @Nullable Generations generations) {
        Worker worker = new Worker(tasks, generations);
        OPEN.put(worker.id, worker);
        return worker;
    }

    static Worker find(Config config) {
        return requireNonNull(OPEN.get(config.get(ID)));
    }

    String id() {
        return id;
    }

    Tasks tasks() {
        return tasks;
    }

    Generations generations() {
        return requireNonNull(generations);
    }

    /** That of the running container. Until it has one, its tasks get no message. */
    Optional<Share> share() {
        return Optional.ofNullable(share);
    }

    void assign(@Nullable Share next) {
        share = next;
    }

    @Override
    public void close() {
        OPEN.remove(id);
    }
}
