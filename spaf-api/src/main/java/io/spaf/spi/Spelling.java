package io.spaf.spi;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Guesses which name a misspelt one stands for. */
public final class Spelling {
    private Spelling() {}

    /** The sentence {@code " Did you mean 'x'?"}, or nothing if no name is close. */
    public static String hint(String typed, Collection<String> names) {
        return nearest(typed, names)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    /** The closest of the names, if one is close. Case and separators do not count. */
    public static Optional<String> nearest(String typed, Collection<String> names) {
        String wrong = bare(typed);
        return names.stream()
                .filter(name -> isClose(wrong, bare(name)))
                .min(Comparator.comparingInt((String name) -> distance(wrong, bare(name)))
                        .thenComparing(Comparator.naturalOrder()));
    }

    private static boolean isClose(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        return distance(a, b) <= Math.max(1, (shorter + 2) / 3) || (shorter >= 3 && (a.contains(b) || b.contains(a)));
    }

    private static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }

    /** The fewest insertions, deletions and replacements that turn one into the other. */
    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
