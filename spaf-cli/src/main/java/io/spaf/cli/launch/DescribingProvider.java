package io.spaf.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import io.spaf.api.Context;
import io.spaf.api.Topology;
import io.spaf.spi.StreamProcessingProvider;
import java.io.PrintStream;

/**
 * Stands in for an engine. It prints the first topology that it is given and ends the JVM, since what {@code main} does
 * next would expect a job's results.
 */
public final class DescribingProvider implements StreamProcessingProvider {
    private static final String NAME = "describe";

    private static final PrintStream OUT = System.out;

    /** Made by {@link java.util.ServiceLoader}. */
    public DescribingProvider() {}

    /** Gets this provider chosen, and keeps the application's own printing out of the description. */
    static void takeOver() {
        System.setProperty("context.engine", NAME);
        System.setOut(System.err);
    }

    @Override
    public String engine() {
        return NAME;
    }

    @Override
    public Context createContext(Config config) {
        TopologyFormat format = TopologyFormat.valueOf(System.getProperty(Launcher.DESCRIBE));
        return application -> {
            Topology topology = application.topology();
            topology.validate();
            OUT.writeBytes(format.write(topology).getBytes(UTF_8));
            OUT.flush();
            System.exit(0);
            throw new AssertionError("The JVM has ended");
        };
    }
}
