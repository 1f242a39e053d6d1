package io.spaf.benchmarks.driver;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.benchmarks.work.Workload;
import java.util.List;
import java.util.OptionalDouble;

/** One way to do some workloads, as a block in the resource {@code contenders/ENGINE.conf} describes it. */
record Contender(Config block) {
    private static final Config DEFAULTS =
            ConfigFactory.parseString("options = [], slower {}, targets {}, idiomatic = false");

    /** What SPAF must reach against an engine's idiomatic job, where no target says more. */
    private static final double FLOOR = 0.9;

    /** SPAF's {@code Pipeline} comes first. */
    static List<Contender> on(String engine) {
        return ConfigFactory.parseResources("contenders/" + engine + ".conf")
                .withFallback(ConfigFactory.parseResources("contenders/common.conf"))
                .resolve()
                .getConfigList("contenders")
                .stream()
                .map(block -> new Contender(block.withFallback(DEFAULTS)))
                .toList();
    }

    String name() {
        return block.getString("name");
    }

    String main() {
        return block.getString("main");
    }

    String variant() {
        return block.getString("variant");
    }

    /** The folders of jars on its classpath. */
    List<String> libs() {
        return block.getStringList("libs");
    }

    /** For its JVM, after those that all contenders get. */
    List<String> options() {
        return block.getStringList("options");
    }

    /** Whether it is the engine's own usual job, against which start-up, idling and latency are measured too. */
    boolean idiomatic() {
        return block.getBoolean("idiomatic");
    }

    boolean does(Workload workload) {
        return block.getStringList("workloads").contains(workload.toString());
    }

    /** A slow contender gets fewer records, so that it has as long to warm up and run as the others. */
    long records(Workload workload, double scale) {
        return Math.max(
                2,
                (long) (workload.records() * scale / number("slower", workload).orElse(1)) / 2 * 2);
    }

    /** How many times its records per CPU-second SPAF should reach. */
    OptionalDouble target(Workload workload) {
        OptionalDouble stated = number("targets", workload);
        return stated.isEmpty() && idiomatic() ? OptionalDouble.of(FLOOR) : stated;
    }

    private OptionalDouble number(String key, Workload workload) {
        String path = key + "." + workload;
        return block.hasPath(path) ? OptionalDouble.of(block.getDouble(path)) : OptionalDouble.empty();
    }
}
