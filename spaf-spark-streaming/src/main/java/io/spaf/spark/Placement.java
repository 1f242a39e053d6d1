package io.spaf.spark;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.BlockManagerId;
import scala.collection.Iterator;

/**
 * Which executors hold the instances, against those that the cluster has. Instances stay where the first batch opened
 * them, so an executor that comes later, perhaps in place of a lost one, has no work until they are spread anew.
 */
final class Placement {
    /** Spark lists an executor a while before it offers it tasks, so spreading can fail. Each try waits twice as long. */
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);

    private final Layout layout;
    private final Supplier<Set<String>> executors;
    private final LongSupplier nanoClock;
    private List<Report> reports = List.of();
    private Set<String> triedWith = Set.of();
    private long lastTry;
    private long pauseNanos;

    Placement(Layout layout, Supplier<Set<String>> executors, LongSupplier nanoClock) {
        this.layout = layout;
        this.executors = executors;
        this.nanoClock = nanoClock;
    }

    /** The name of this JVM among the executors. */
    static String thisExecutor() {
        BlockManagerId id = SparkEnv.get().blockManager().blockManagerId();
        return id.host() + ":" + id.port();
    }

    /** Asked on the driver. It is the only executor of an embedded Spark, and none of a cluster's. */
    static Set<String> executorsOf(JavaSparkContext spark) {
        if (spark.isLocal()) {
            return Set.of(thisExecutor());
        }
        Set<String> names = new HashSet<>();
        for (Iterator<String> all = spark.sc().getExecutorMemoryStatus().keysIterator(); all.hasNext(); ) {
            names.add(all.next());
        }
        names.remove(thisExecutor());
        return names;
    }

    /** Takes the reports of the latest batch. */
    void note(List<Report> latest) {
        reports = latest;
    }

    /** The instances have closed. */
    void clear() {
        reports = List.of();
    }

    boolean lostAnExecutor() {
        return !executors
                .get()
                .containsAll(reports.stream().map(Report::executor).toList());
    }

    /** Whether instances that run at one time share an executor while another has none of them. A yes counts as a try. */
    boolean shouldSpread() {
        Set<String> live = executors.get();
        if (layout.waves().stream().noneMatch(wave -> executorsUsedBy(wave) < Math.min(wave.size(), live.size()))) {
            return false;
        }
        boolean again = live.equals(triedWith);
        long now = nanoClock.getAsLong();
        if (again && now - lastTry < pauseNanos) {
            return false;
        }
        pauseNanos = again ? 2 * pauseNanos : FIRST_PAUSE.toNanos();
        triedWith = live;
        lastTry = now;
        return true;
    }

    private long executorsUsedBy(Layout.Wave wave) {
        Set<Integer> stages = layout.stagesOf(wave);
        return reports.stream()
                .filter(report -> stages.contains(report.stage()))
                .map(Report::executor)
                .distinct()
                .count();
    }
}
