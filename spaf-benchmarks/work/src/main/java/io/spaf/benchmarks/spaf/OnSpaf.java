package io.spaf.benchmarks.spaf;

import com.typesafe.config.Config;
import io.spaf.api.Application;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import java.io.IOException;

/** Runs the variant {@code pipeline} or {@code topology}, on the engine that is on the classpath. */
public final class OnSpaf {
    private OnSpaf() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, OnSpaf::run);
    }

    private static void run(Task task) {
        Ends ends = new Ends(task);
        Topology topology = task.variant().equals("topology") ? Topologies.of(task, ends) : Pipelines.of(task, ends);
        Config config = ends.config();
        // Trials share their input topic, so under one name each would go on from what the last had committed.
        String name = "benchmark-" + ProcessHandle.current().pid();
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withName(name).withTopology(topology));
    }
}
