package io.spaf.runtime.job;

import io.spaf.api.Node.SinkNode;
import io.spaf.api.Node.SourceNode;
import io.spaf.runtime.plan.Plan;
import io.spaf.spi.TransactionalSink;
import java.util.Optional;
import java.util.stream.Stream;

/** Which jobs can have {@code context.guarantee = exactly-once}. */
final class ExactlyOnce {
    private static final String WHAT_WORKS =
            "It works on flink, from kafka sources to kafka sinks, with dead letters to kafka if there are any.";

    private ExactlyOnce() {}

    static void check(ContextSettings settings, Engine engine, Plan plan) {
        Optional<String> obstacle =
                engine.runsTransactions() ? obstacleIn(plan) : Optional.of("the engine is " + settings.engine());
        if (obstacle.isPresent()) {
            throw settings.invalidGuarantee("cannot be exactly-once, as " + obstacle.get() + ". " + WHAT_WORKS);
        }
    }

    private static Optional<String> obstacleIn(Plan plan) {
        return plan.stages().stream()
                .flatMap(stage -> Stream.concat(
                        stage.source().stream().flatMap(ExactlyOnce::obstacleIn),
                        stage.sinks().stream().flatMap(ExactlyOnce::obstacleIn)))
                .findFirst();
    }

    private static Stream<String> obstacleIn(SourceNode node) {
        return node.source().type().equals("kafka")
                ? Stream.empty()
                : Stream.of("'" + node.name() + "' is a " + node.source());
    }

    private static Stream<String> obstacleIn(SinkNode node) {
        return node.sink().connector() instanceof TransactionalSink
                ? Stream.empty()
                : Stream.of("'" + node.name() + "' is a " + node.sink());
    }
}
