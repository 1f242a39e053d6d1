package io.spaf.runtime.stage;

import io.spaf.api.Node.SourceNode;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.exchange.Transport;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.state.StateStore;
import io.spaf.spi.ConnectorContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs the plan of a {@link io.spaf.runtime.plan.Preload} to its end in the calling thread, and commits nothing. */
final class InlineRunner {
    private InlineRunner() {}

    /** @param outside takes the packets of the exchange that leaves the plan */
    static void run(Run run, Plan plan, Consumer<Envelope> deadLetters, Transport outside) {
        Map<Integer, StageExecutor> receivers = new HashMap<>();
        Transport transport = (exchange, receiver, packet) -> {
            StageExecutor inside = receivers.get(exchange.id());
            if (inside == null) {
                outside.send(exchange, receiver, packet);
            } else {
                inside.receive(packet);
            }
        };
        Host host = Host.of(transport).withState(StateStore.FORGETFUL).withSinks(only -> deadLetters);
        try (Resources resources = new Resources()) {
            List<StageExecutor> executors = new ArrayList<>();
            for (Stage stage : plan.stages()) {
                StageExecutor executor = new StageExecutor(run, stage, 0, host);
                resources.add(executor::close);
                executors.add(executor);
                stage.inputs().forEach(exchange -> receivers.put(exchange.id(), executor));
            }
            for (Stage stage : plan.stages()) {
                StageExecutor executor = executors.get(stage.id());
                stage.source().ifPresent(source -> readAll(run, stage, source, executor));
                executor.flush();
            }
        }
    }

    private static void readAll(Run run, Stage stage, SourceNode source, StageExecutor executor) {
        // Under its own name, a source that is streamed too would start from what its readers have committed.
        ConnectorContext apart = new ConnectorContext(
                run.application(),
                run.id(),
                source.name() + " (preload)",
                0,
                1,
                run.checkpointInterval(),
                run.stateful(),
                true);
        try (SourceRunner runner = new SourceRunner(run, stage, 0, executor::accept)) {
            SplitDiscovery.findOnce(source, apart, Set.of())
                    .forEach(split -> runner.add(new SplitProgress(split, false)));
            runner.markAssigned();
            while (!runner.exhausted()) {
                if (!runner.poll()) {
                    Failures.run(
                            source.name(),
                            "reading",
                            () -> TimeUnit.NANOSECONDS.sleep(runner.pause().toNanos()));
                }
            }
        }
    }
}
