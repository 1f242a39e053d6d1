package io.spaf.benchmarks.faults;

import java.util.BitSet;
import java.util.Random;

/** Numbered records of about 100 bytes, each a JSON string. The seed picks the bad ones. */
final class Input {
    static final char POISON = '!';

    private static final int DIGITS = 9;
    private static final int FIRST = 100_000_000;
    private static final String PADDING = "-".repeat(90);

    /** One bad record in so many is decoded and fails the processor. They are fewer, as each is tried again. */
    private static final int POISON_SHARE = 4;

    private final int size;
    private final BitSet bad = new BitSet();

    Input(long seed, int size, int badRecords) {
        this.size = size;
        new Random(seed).ints(0, size).distinct().limit(badRecords).forEach(bad::set);
    }

    int size() {
        return size;
    }

    /** The record as it is sent. */
    String text(int number) {
        return '"' + value(number) + (isBad(number) && !isPoison(number) ? "" : "\"");
    }

    /** What the sink or the dead letter should hold. */
    String outcome(int number) {
        return isBad(number) && !isPoison(number) ? text(number) : value(number);
    }

    boolean isBad(int number) {
        return bad.get(number);
    }

    /** The number of the record that has this outcome, or -1 if none has. */
    int numberOf(String outcome) {
        int start = outcome.startsWith("\"") ? 1 : 0;
        try {
            int number = Integer.parseInt(outcome, start, start + DIGITS, 10) - FIRST;
            return number >= 0 && number < size && outcome(number).equals(outcome) ? number : -1;
        } catch (NumberFormatException | IndexOutOfBoundsException torn) {
            return -1;
        }
    }

    private boolean isPoison(int number) {
        return isBad(number) && number % POISON_SHARE == 0;
    }

    private String value(int number) {
        return (FIRST + number) + PADDING + (isPoison(number) ? POISON : '.');
    }
}
