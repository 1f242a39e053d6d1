package io.spaf.clusters.applications;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;

/**
 * Has no state. It sends longs across an exchange, each with a key that is large now and then. A result is {@code NUMBER
 * KEY-LENGTH READER WRITER}, where the last two are the process ids of workers.
 */
public final class Copy {
    private Copy() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withTopology(topology(config)));
    }

    public static Topology topology(Config config) {
        return new Topology()
                .setSource("Numbers", StreamProcessing.createSource(config))
                .addProcessor("Pad", Copy::pad)
                .addProcessor("Hold", Hold.from(config))
                .addProcessor("Describe", Copy::describe)
                .setSink("Out", StreamProcessing.createSink(config))
                .rebalance("Pad", "Hold");
    }

    /** Two in a row are large, so that one of them goes to another worker. */
    public static int keyLengthOf(long number) {
        return number % 10_000 < 2 ? 3_000_000 : 20;
    }

    private static void pad(Object key, Long number, Collector<String, String> out) {
        String reader = String.valueOf(ProcessHandle.current().pid());
        out.collect(reader + " ".repeat(keyLengthOf(number) - reader.length()), number.toString());
    }

    private static void describe(String key, String number, Collector<String, String> out) {
        out.collect(
                number,
                number + " " + key.length() + " " + key.strip() + " "
                        + ProcessHandle.current().pid());
    }
}
