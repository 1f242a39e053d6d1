package io.spaf.benchmarks.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * A contender's results in one workload.
 *
 * @param spaf the entry to compare with, which is SPAF's on the same engine; or none for that one itself
 */
record Entry(Contender contender, Optional<Entry> spaf, List<Result> results) {
    /** The entries of one engine's contenders, of which the first is SPAF. */
    static List<Entry> of(List<Contender> contenders) {
        List<Entry> entries = new ArrayList<>();
        for (Contender contender : contenders) {
            entries.add(new Entry(contender, entries.stream().findFirst(), new ArrayList<>()));
        }
        return entries;
    }

    /** False if every trial has failed, of this contender or of the one that it is compared with. */
    boolean hasFigures() {
        return !results.isEmpty() && spaf.map(Entry::hasFigures).orElse(true);
    }

    double median(ToDoubleFunction<Result> figure) {
        double[] sorted = results.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The distance from the lowest to the highest, as a share of the median. */
    double spread(ToDoubleFunction<Result> figure) {
        var all = results.stream().mapToDouble(figure).summaryStatistics();
        return (all.getMax() - all.getMin()) / median(figure);
    }
}
