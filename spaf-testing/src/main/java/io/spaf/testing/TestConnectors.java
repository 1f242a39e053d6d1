package io.spaf.testing;

import io.spaf.api.Node;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.SpafException;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.SplitFinder;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Sources and sinks for a test that has no configuration. They work only in a {@link TestDriver}. */
public final class TestConnectors {
    private static final String TYPE = "test";

    private TestConnectors() {}

    /** A source that acts like a file: totals come at its end, and a table made of it is preloaded. */
    public static <K extends @Nullable Object, V extends @Nullable Object> Source<K, V> boundedSource() {
        return source(true, null);
    }

    /** A source that acts like a topic: totals are running ones, and windows need an event time with a disorder. */
    public static <K extends @Nullable Object, V extends @Nullable Object> Source<K, V> endlessSource() {
        return source(false, null);
    }

    /** @param idleTimeout how long a partition may be quiet before it stops holding event time back */
    public static <K extends @Nullable Object, V extends @Nullable Object> Source<K, V> endlessSource(
            Duration idleTimeout) {
        return source(false, idleTimeout);
    }

    public static <K extends @Nullable Object, V extends @Nullable Object> Sink<K, V> sink() {
        return new Sink<>(TYPE, "sink", Node.DEFAULT_PARALLELISM, context -> {
            throw refusal();
        });
    }

    private static <K extends @Nullable Object, V extends @Nullable Object> Source<K, V> source(
            boolean bounded, @Nullable Duration idleTimeout) {
        return new Source<>(TYPE, "source", Node.DEFAULT_PARALLELISM, idleTimeout, new Placeholder(bounded));
    }

    private static SpafException refusal() {
        return new SpafException("A source or sink from TestConnectors works only in a TestDriver.");
    }

    private record Placeholder(boolean bounded) implements SourceConnector {
        @Override
        public String identity() {
            return TYPE;
        }

        @Override
        public SplitFinder openFinder(ConnectorContext context) {
            throw refusal();
        }

        @Override
        public SourceReader openReader(ConnectorContext context) {
            throw refusal();
        }
    }
}
