package io.spaf.samza;

import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.samza.Partition;
import org.apache.samza.system.SystemStream;
import org.apache.samza.system.SystemStreamPartition;

/** Names a plan's parts as Samza does: a stream into each stage, with a partition and a task for each instance. */
record Tasks(Plan plan) {
    static final String PREFIX = "stage-";

    /** Those with state come first. So when these are dealt out in turn, so do the processes that write state. */
    List<SystemStreamPartition> all() {
        return plan.stages().stream()
                .sorted(Comparator.comparing(stage -> !stage.hasState()))
                .flatMap(stage -> IntStream.range(0, stage.parallelism())
                        .mapToObj(instance -> new SystemStreamPartition(streamInto(stage), new Partition(instance))))
                .toList();
    }

    static SystemStream streamInto(Stage stage) {
        return new SystemStream(InProcessSystem.NAME, PREFIX + stage.id());
    }

    SystemStream streamOf(Exchange exchange) {
        return streamInto(plan.stages().stream()
                .filter(stage -> stage.inputs().stream().anyMatch(input -> input.id() == exchange.id()))
                .findFirst()
                .orElseThrow());
    }

    Stage readerOf(String stream) {
        return plan.stages().get(Integer.parseInt(stream.substring(PREFIX.length())));
    }

    int ofSources() {
        return plan.stages().stream()
                .filter(stage -> stage.source().isPresent())
                .mapToInt(Stage::parallelism)
                .sum();
    }

    int withState() {
        return plan.stages().stream()
                .filter(Stage::hasState)
                .mapToInt(Stage::parallelism)
                .sum();
    }
}
