package io.spaf.benchmarks.work;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The steps of the chain, in order. */
public final class Steps {
    private Steps() {}

    public static String generate(long number) {
        Progress.note(number);
        return "  event-" + number + "  ";
    }

    public static String trim(String text) {
        return text.trim();
    }

    public static String upperCase(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    /** Drops one record in ten. */
    public static boolean keep(String text) {
        return !text.endsWith("7");
    }

    public static String replace(String text) {
        return text.replace('-', '_');
    }

    public static String substring(String text) {
        return text.substring(2);
    }

    /** All of them. Null for a record that is dropped. */
    public static @Nullable String all(long number) {
        String text = upperCase(trim(generate(number)));
        return keep(text) ? substring(replace(text)) : null;
    }
}
