package io.spaf.testing;

import io.spaf.spi.Spelling;
import java.util.Map;

/** Finds what a test has named. */
final class Names {
    private Names() {}

    static <T> T find(String kind, String name, Map<String, T> known) {
        T found = known.get(name);
        if (found == null) {
            throw new IllegalArgumentException("There is no %s '%s'.%s The topology has %s."
                    .formatted(kind, name, Spelling.hint(name, known.keySet()), known.keySet()));
        }
        return found;
    }
}
