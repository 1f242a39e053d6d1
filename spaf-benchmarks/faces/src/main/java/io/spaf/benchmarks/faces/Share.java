package io.spaf.benchmarks.faces;

import java.util.Locale;

/** How many of some trials succeeded. It prints as a percentage. */
final class Share {
    private int successes;
    private int trials;

    void add(boolean success) {
        successes += success ? 1 : 0;
        trials++;
    }

    int trials() {
        return trials;
    }

    @Override
    public String toString() {
        return trials == 0 ? "-" : String.format(Locale.ROOT, "%.1f%%", 100.0 * successes / trials);
    }
}
