package io.spaf.cli.language;

import java.util.Locale;

/** What a node is. It prints as the word that declares it. */
public enum Kind {
    SOURCE,
    PROCESSOR,
    SINK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
