package io.spaf.storm;

import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Run;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Holds changes of state back from Redis until they are safe. A bolt enters its changes at each round of markers. Once a
 * spout's marker is acknowledged, everything downstream of each round that it was part of has flushed, and has entered its
 * own changes. All of those are then written in one transaction, before the spout commits.
 */
final class Ledger {
    private final Run run;
    private final RedisState redis;
    private final Map<String, Queue<Round>> pending = new HashMap<>();

    Ledger(Submission submission, RedisSettings server) throws IOException {
        run = submission.run();
        for (Stage stage : submission.plan().stages()) {
            for (int instance = 0; stage.hasState() && instance < stage.parallelism(); instance++) {
                pending.put(hashOf(stage, instance), new ConcurrentLinkedQueue<>());
            }
        }
        redis = new RedisState(server, submission.folder(), pending.keySet());
    }

    Account open(Stage stage, int instance) {
        return new Account(() -> redis.read(hashOf(stage, instance)));
    }

    /** @param origins as in {@link Marker} */
    void enter(Stage stage, int instance, Map<Integer, Long> origins, Map<ByteBuffer, byte @Nullable []> changes) {
        if (stage.keyed() || instance == 0) {
            Objects.requireNonNull(pending.get(hashOf(stage, instance))).add(new Round(Map.copyOf(origins), changes));
        }
    }

    /** Writes what a spout's markers vouch for, up to and with that one. What cannot be written stays pending. */
    synchronized void settle(int spout, long marker) throws IOException {
        Map<String, Map<ByteBuffer, byte @Nullable []>> changes = new HashMap<>();
        List<Runnable> removals = new ArrayList<>();
        pending.forEach((hash, rounds) -> {
            for (Round round : vouchedFor(List.copyOf(rounds), spout, marker)) {
                if (!round.changes.isEmpty()) {
                    changes.computeIfAbsent(hash, unused -> new HashMap<>()).putAll(round.changes);
                }
                removals.add(rounds::remove);
            }
        });
        if (!changes.isEmpty()) {
            redis.write(changes);
        }
        removals.forEach(Runnable::run);
    }

    void delete() throws IOException {
        redis.delete();
    }

    /** Tuples keep their order, so a round that is safe makes those before it safe. */
    private static List<Round> vouchedFor(List<Round> rounds, int spout, long marker) {
        int end = rounds.size();
        while (end > 0 && rounds.get(end - 1).origins.getOrDefault(spout, Long.MAX_VALUE) > marker) {
            end--;
        }
        return rounds.subList(0, end);
    }

    /** Broadcast state is the same in all instances, so without keys one copy serves any number of them. */
    private String hashOf(Stage stage, int instance) {
        return String.join(
                ":", "spaf", run.application(), run.id(), stage.head().name(), stage.keyed() ? "" + instance : "all");
    }

    private record Round(Map<Integer, Long> origins, Map<ByteBuffer, byte @Nullable []> changes) {}
}
