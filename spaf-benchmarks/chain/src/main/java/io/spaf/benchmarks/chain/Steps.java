package io.spaf.benchmarks.chain;

import java.util.Locale;

/** The work, which every contender shares. */
final class Steps {
    private Steps() {}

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
