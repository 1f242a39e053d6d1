package io.spaf.benchmarks.flink;

import java.time.Duration;
import java.util.Locale;

/** The work, which every contender shares. */
final class Steps {
    static final Duration WINDOW = Duration.ofSeconds(10);

    private Steps() {}

    static long keyOf(long number) {
        return number % 10_000;
    }

    static long amountOf(long number) {
        return number % 97;
    }

    /** Gives each key 50 records in each window. */
    static long timeOf(long number) {
        return number / 50;
    }

    static String spell(long key, long timeInWindow, long sum) {
        return key + " " + timeInWindow / WINDOW.toMillis() + " " + sum;
    }

    static String generate(long number) {
        return "  event-" + number + "  ";
    }

    static String trim(String text) {
        return text.trim();
    }

    static String upperCase(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    /** Drops one record in ten. */
    static boolean keep(String text) {
        return !text.endsWith("7");
    }

    static String replace(String text) {
        return text.replace('-', '_');
    }

    static String substring(String text) {
        return text.substring(2);
    }
}
