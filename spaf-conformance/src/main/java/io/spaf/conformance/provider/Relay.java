package io.spaf.conformance.provider;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The application that a {@link RelayProcess} runs: it copies a source to a sink, across an exchange. */
public final class Relay {
    static final String ANNOUNCED = "announced";
    static final String RELEASED = "released";

    private Relay() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Config own = config.getConfig("application");
        Topology topology = new Topology()
                .setSource("In", StreamProcessing.createSource(config))
                .addProcessor("Gate", new Gate(own.getString("watch-for"), own.getBoolean("hang")))
                .rebalance("In", "Gate")
                .setSink("Out", StreamProcessing.createSink(config));
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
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
