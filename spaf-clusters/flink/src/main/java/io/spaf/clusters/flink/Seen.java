package io.spaf.clusters.flink;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.StreamProcessing;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Pipeline;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** Writes each line the first time that it comes. */
public final class Seen {
    private Seen() {}

    public static void main(String[] args) {
        run(lines -> lines);
    }

    private static void run(UnaryOperator<Flow<String, String>> more) {
        Config config = ConfigFactory.load();
        Pipeline pipeline = new Pipeline();
        Flow<String, String> lines = pipeline.from("Lines", StreamProcessing.<String, String>createSource(config))
                .distinct((key, line) -> line, Duration.ofDays(1))
                .named("Seen");
        more.apply(lines).to("Out", StreamProcessing.createSink(config));
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withTopology(pipeline.toTopology()));
    }

    /** The next release, which adds a step. */
    public static final class Upgraded {
        private Upgraded() {}

        public static void main(String[] args) {
            run(lines -> lines.mapValues(line -> line + "!").named("Exclaim"));
        }
    }
}
