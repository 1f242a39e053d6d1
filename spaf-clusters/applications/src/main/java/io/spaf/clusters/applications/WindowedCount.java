package io.spaf.clusters.applications;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Element;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Groups;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;

/**
 * Counts numbers in windows, taking each as its own time in milliseconds. It does so twice, by an enum and by a {@code
 * byte[]}, whose hash codes differ from one JVM to the next. A result is {@code GROUP COUNT NUMBER@PID...}, where the
 * process id is that of the worker that read the number.
 */
public final class WindowedCount {
    public static final int WINDOW = 1000;

    private WindowedCount() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withTopology(topology(config)));
    }

    /** The two groups that count a number, as the results name them. */
    public static List<String> groupsOf(int number) {
        int start = number - number % WINDOW;
        return List.of(colourOf(number) + "/" + start, wordOf(number) + "/" + start);
    }

    public static Topology topology(Config config) {
        Pipeline pipeline = new Pipeline();
        Flow<Integer, Tally> tallies = pipeline.from(
                        "Numbers",
                        StreamProcessing.<String, String>createSource(config),
                        EventTime.of((key, line) -> Long.parseLong(line), Duration.ZERO))
                .process(Hold.from(config))
                .named("Hold")
                .map((key, line) -> Element.of(
                        Integer.valueOf(line),
                        new Tally(1, line + "@" + ProcessHandle.current().pid())));
        count("By colour", tallies.groupBy((number, tally) -> colourOf(number)))
                .merge(count(
                        "By word",
                        tallies.groupBy((number, tally) -> wordOf(number).getBytes(StandardCharsets.UTF_8))))
                .to("Counts", StreamProcessing.createSink(config));
        return pipeline.toTopology();
    }

    private static <K> Flow<String, String> count(String name, Groups<K, Tally> groups) {
        return groups.window(Windows.tumbling(Duration.ofMillis(WINDOW)))
                .dropLate()
                .reduce(Tally::plus)
                .named(name)
                .map((window, tally) -> {
                    String group = spell(window.key()) + "/" + window.start().toEpochMilli();
                    return Element.of(group, group + " " + tally.count() + " " + tally.members());
                });
    }

    private static String spell(Object key) {
        return key instanceof byte[] bytes ? new String(bytes, StandardCharsets.UTF_8) : key.toString();
    }

    private static Colour colourOf(int number) {
        return Colour.values()[number % Colour.values().length];
    }

    private static String wordOf(int number) {
        return "word" + number % 5;
    }

    private enum Colour {
        RED,
        GREEN,
        BLUE
    }

    private record Tally(long count, String members) {
        Tally plus(Tally other) {
            return new Tally(count + other.count, members + " " + other.members);
        }
    }
}
