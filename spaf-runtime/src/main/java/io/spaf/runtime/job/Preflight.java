package io.spaf.runtime.job;

import io.spaf.api.ConfigurationException;
import io.spaf.api.Node;
import io.spaf.api.Node.SinkNode;
import io.spaf.api.Node.SourceNode;
import io.spaf.api.SpafException;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Failures;
import io.spaf.runtime.stage.Run;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.SplitFinder;
import io.spaf.spi.TransactionalSink;
import java.io.IOException;
import java.util.Set;

/** Tries each source and prepares each sink before an engine starts, so that a mistake shows at once. */
record Preflight(Run run, boolean resumed, boolean local, boolean exactlyOnce) {

    /** Sources come first, since preparing a sink may change its destination. */
    void check(Plan plan) {
        checkSources(plan);
        for (Stage stage : plan.stages()) {
            stage.sinks()
                    .forEach(sink ->
                            prepare(sink, stage, resumed && plan.bounded() && !sink.equals(stage.deadLetters())));
        }
    }

    /** All that a process may check when it joins a job whose sinks are in use. */
    void checkSources(Plan plan) {
        for (Stage stage : plan.stages()) {
            stage.source().ifPresent(source -> check(source, stage));
            stage.preloads().forEach(preload -> checkSources(preload.plan()));
        }
    }

    private void check(SourceNode node, Stage stage) {
        if (!local && node.source().type().equals("console")) {
            throw new ConfigurationException("Node '" + node.name()
                    + "' reads standard input, which a cluster's workers do not have. Set context.local = true.");
        }
        try (SplitFinder finder = node.source().connector().openFinder(run.contextOf(node, 0, stage.parallelism()))) {
            // Finding splits for the first time may fix where they start, which a resumed run has done already.
            if (!resumed) {
                finder.find(Set.of());
            }
        } catch (IOException | SpafException e) {
            throw refusal(node, e);
        }
    }

    private void prepare(SinkNode node, Stage stage, boolean partlyWritten) {
        ConnectorContext context = run.contextOf(node, 0, stage.parallelism());
        try {
            if (partlyWritten) {
                node.sink().connector().checkResumable(context);
            }
            node.sink().connector().prepare(context);
            if (exactlyOnce && node.sink().connector() instanceof TransactionalSink sink) {
                sink.checkTransactions(context);
            }
        } catch (IOException | SpafException e) {
            throw refusal(node, e);
        }
    }

    private static ConfigurationException refusal(Node node, Exception cause) {
        return new ConfigurationException(
                "Node '" + node.name() + "' cannot start: " + Failures.describe(cause), cause);
    }
}
