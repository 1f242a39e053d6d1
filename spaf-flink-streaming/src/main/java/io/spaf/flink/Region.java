package io.spaf.flink;

import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import java.io.Serializable;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Stages that exchanges connect. Flink restarts them together, and apart from the rest of the job.
 *
 * @param id that of its first stage
 * @param channels how many pairs of a sender and a receiver it has
 */
record Region(int id, int tasks, long channels) implements Serializable {

    static Region around(Stage stage, Plan plan) {
        NavigableSet<Integer> ids = new TreeSet<>(List.of(stage.id()));
        for (int known = 0; known < ids.size(); ) {
            known = ids.size();
            for (Stage receiver : plan.stages()) {
                List<Integer> linked = Stream.concat(
                                Stream.of(receiver.id()),
                                receiver.inputs().stream().map(Exchange::fromStage))
                        .toList();
                if (linked.stream().anyMatch(ids::contains)) {
                    ids.addAll(linked);
                }
            }
        }
        List<Stage> stages = ids.stream().map(plan.stages()::get).toList();
        return new Region(
                ids.first(),
                stages.stream().mapToInt(Stage::parallelism).sum(),
                stages.stream()
                        .flatMap(each -> each.inputs().stream())
                        .mapToLong(exchange -> (long) exchange.senders() * exchange.receivers())
                        .sum());
    }
}
