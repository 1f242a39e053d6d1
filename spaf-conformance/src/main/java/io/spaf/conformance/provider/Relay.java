package io.spaf.conformance.provider;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.Processor;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The application that a {@link RelayProcess} runs: it copies a source to a sink, across an exchange or in windows. */
public final class Relay {
    static final String ANNOUNCED = "announced";
    static final String RELEASED = "released";

    private Relay() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Config own = config.getConfig("application");
        Gate gate = new Gate(own.getString("watch-for"), own.getBoolean("hang"));
        Topology topology = own.getBoolean("windows") ? windows(config, gate) : copy(config, gate);
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
    }

    /** The source, an exchange, the given processor and the sink. */
    public static Topology copy(Config config, Processor<String, String, String, String> gate) {
        return new Topology()
                .setSource("In", StreamProcessing.createSource(config))
                .addProcessor("Gate", gate)
                .rebalance("In", "Gate")
                .setSink("Out", StreamProcessing.createSink(config));
    }

    /** Takes each line's number as its time, and writes the sorted lines of each key and window as one. */
    private static Topology windows(Config config, Gate gate) {
        Pipeline pipeline = new Pipeline();
        pipeline.from(
                        "In",
                        StreamProcessing.<String, String>createSource(config),
                        EventTime.of((key, line) -> numberOf(line), Duration.ZERO))
                .process(gate)
                .groupBy((key, line) -> numberOf(line) % 100)
                .window(Windows.tumbling(Duration.ofSeconds(10)))
                .dropLate()
                .reduce((some, others) -> some + " " + others)
                .mapValues(lines -> Stream.of(lines.split(" ", -1)).sorted().collect(Collectors.joining(" ")))
                .map((window, lines) -> Element.of("", lines))
                .to("Out", StreamProcessing.createSink(config));
        return pipeline.toTopology();
    }

    private static int numberOf(String line) {
        return Integer.parseInt(line.substring(2, line.length() - 1));
    }

    /** A line that no part of any line is equal to. */
    static String line(int number) {
        return "<" + (1_000_000 + number) + ">";
    }

    /** Settings that make the relay tell when it has come to a line. */
    static Config announcing(int number) {
        return ConfigFactory.parseMap(Map.of("application.watch-for", line(number)));
    }

    /** As {@link #announcing}, and the instance that has the line holds on to it until it is released. */
    static Config hangingAt(int number) {
        return announcing(number).withFallback(ConfigFactory.parseMap(Map.of("application.hang", true)));
    }

    /** Speaks with the test through files in the current folder. */
    private record Gate(String watchFor, boolean hang) implements Processor<String, String, String, String> {
        /** Longer than the suite's checkpoint interval, so that a commit that is wrong has had its chance. */
        private static final long HOLD_MILLIS = 1000;

        @Override
        public void process(String key, String line, Collector<String, String> out)
                throws IOException, InterruptedException {
            if (line.equals(watchFor)) {
                Thread.sleep(hang ? HOLD_MILLIS : 0);
                Files.writeString(Path.of(ANNOUNCED), line);
                while (hang && !Files.exists(Path.of(RELEASED))) {
                    Thread.sleep(20);
                }
            }
            out.collect(key, line);
        }
    }
}
