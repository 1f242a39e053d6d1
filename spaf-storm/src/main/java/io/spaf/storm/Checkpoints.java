package io.spaf.storm;

import io.spaf.runtime.stage.SplitProgress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The checkpoints whose markers a spout's task has sent, and which it cannot commit yet. */
final class Checkpoints {
    /** Markers that are acknowledged together reach the spout in any order, but well within this time. */
    static final Duration DISORDER = Duration.ofSeconds(5);

    private final NavigableMap<Long, Checkpoint> pending = new TreeMap<>();
    private final Set<Long> acknowledged = new HashSet<>();
    private long nextId;
    private @Nullable Long overtakenAt;

    /** Returns the id for its marker. */
    long begin(Checkpoint checkpoint) {
        pending.put(nextId, checkpoint);
        return nextId++;
    }

    /** The id up to which all markers are acknowledged. */
    long settled() {
        return (pending.isEmpty() ? nextId : pending.firstKey()) - 1;
    }

    boolean isPending(long id) {
        return pending.containsKey(id);
    }

    /** Returns those that may be committed now, oldest first: one may only if all before it are acknowledged too. */
    List<Checkpoint> acknowledge(long id) {
        acknowledged.add(id);
        List<Checkpoint> complete = new ArrayList<>();
        while (!pending.isEmpty() && acknowledged.remove(pending.firstKey())) {
            complete.add(pending.pollFirstEntry().getValue());
            overtakenAt = null;
        }
        return complete;
    }

    /**
     * Whether a marker, or the answer to it, has been lost. Tuples keep their order, so one that a later marker has
     * overtaken is lost, and one that is merely slow is never overtaken.
     */
    boolean lostOne(long nanoTime) {
        if (acknowledged.isEmpty()) {
            return false;
        }
        if (overtakenAt == null) {
            overtakenAt = nanoTime;
        }
        return nanoTime - overtakenAt > DISORDER.toNanos();
    }

    void forgetBefore(long id) {
        pending.headMap(id).clear();
        acknowledged.removeIf(each -> each < id);
        overtakenAt = null;
    }

    void forgetAll() {
        forgetBefore(nextId);
    }

    /**
     * What the source has read since the checkpoint before.
     *
     * @param last whether it reads no more
     */
    record Checkpoint(List<SplitProgress> progress, boolean last) {
        static Checkpoint merge(List<Checkpoint> oldestFirst) {
            return new Checkpoint(
                    oldestFirst.stream().flatMap(each -> each.progress.stream()).toList(),
                    oldestFirst.stream().anyMatch(Checkpoint::last));
        }
    }
}
