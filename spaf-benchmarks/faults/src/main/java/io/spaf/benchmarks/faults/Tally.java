package io.spaf.benchmarks.faults;

import com.typesafe.config.ConfigFactory;
import java.util.BitSet;

/** Ticks off what comes out against what went in. A good record must be in the output, and a bad one in a letter. */
final class Tally {
    private final Input input;
    private final BitSet seen = new BitSet();
    private int duplicated;
    private int wrong;

    Tally(Input input) {
        this.input = input;
    }

    void addOutput(String value) {
        add(value, false);
    }

    void addDeadLetter(String json) {
        add(ConfigFactory.parseString(json).getString("value"), true);
    }

    /** How many different records are accounted for. */
    int arrived() {
        return seen.cardinality();
    }

    long deadLetters() {
        return seen.stream().filter(input::isBad).count();
    }

    int lost() {
        return input.size() - arrived();
    }

    /** Each copy after the first counts. */
    int duplicated() {
        return duplicated;
    }

    /** Values that were never sent, or that came out at the wrong place. */
    int wrong() {
        return wrong;
    }

    private void add(String value, boolean dead) {
        int number = input.numberOf(value);
        if (number < 0 || input.isBad(number) != dead) {
            wrong++;
        } else if (seen.get(number)) {
            duplicated++;
        } else {
            seen.set(number);
        }
    }
}
