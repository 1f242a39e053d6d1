package io.spaf.cli;

import java.util.Locale;

/** The engines. Each name is also that of a folder of jars, and a value of {@code context.engine}. */
enum Engine {
    FLINK,
    SPARK,
    STORM,
    SAMZA;

    static final Engine DEFAULT = FLINK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
