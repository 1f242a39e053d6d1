package io.spaf.runtime.plan;

import static io.spaf.runtime.Nodes.PASS;
import static io.spaf.runtime.Nodes.discard;
import static io.spaf.runtime.Nodes.sequence;
import static io.spaf.runtime.Nodes.sink;
import static io.spaf.runtime.Nodes.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Topology;
import io.spaf.api.TopologyException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private final Topology topology = new Topology().setSource("In", sequence(1));

    @Test
    void aDiamondWithTwoSinksIsOneStage() {
        topology.addProcessor("A", PASS, "In")
                .addProcessor("B", PASS, "In")
                .addProcessor("C", PASS, "A", "B")
                .addSink("X", discard(), "C")
                .addSink("Y", discard(), "A");

        assertThat(stages()).containsExactly("In, A, B, C, X, Y x2");
    }

    @Test
    void aStageEndsAtAChangeOfParallelismAndASinkStaysWithItsParent() {
        topology.addProcessor("Same", PASS, "In", 2)
                .addProcessor("Wide", PASS, "Same", 5)
                .addSink("Fused", discard(), "Wide")
                .addSink("Single", sink("type = discard, parallelism = 1"), "Wide");

        assertThat(stages()).containsExactly("In, Same x2", "Wide, Fused x5", "Single x1");
    }

    @Test
    void aStageEndsAtRebalanceBroadcastAndMergingEdges() {
        topology.addProcessor("A", PASS)
                .addProcessor("B", PASS)
                .rebalance("In", "A")
                .broadcast("A", "B")
                .addSink("Out", discard(), "In", "B");

        assertThat(stages()).containsExactly("In x2", "A x2", "B x2", "Out x2");
        assertThat(Planner.plan(topology, 2).exchanges())
                .map(Exchange::id)
                .doesNotHaveDuplicates()
                .hasSize(4);
    }

    @Test
    void aBoundedBroadcastBesideAnotherInputIsPreloadedAndDoesNotEndTheStage() {
        topology.addSource("Rules", sequence(1))
                .addProcessor("Parse", PASS, "Rules", 7)
                .addProcessor("Match", PASS, "In", "Parse")
                .broadcast("Parse", "Match")
                .setSink("Out", discard());

        assertThat(stages()).containsExactly("In, Match, Out x2");
        assertThat(Planner.plan(topology, 2).stages().get(0).preloads())
                .map(preload -> describe(preload.plan()))
                .containsExactly(List.of("Rules, Parse x1"));
    }

    @Test
    void aBroadcastThatCanBeReadOnlyOnceIsRefused() {
        topology.addSource("Typed", source("type = console"))
                .addProcessor("Match", PASS, "In", "Typed")
                .broadcast("Typed", "Match")
                .setSink("Out", discard());

        assertThatThrownBy(this::stages)
                .isInstanceOf(TopologyException.class)
                .hasMessageContainingAll("'Typed'", "only once");
    }

    private List<String> stages() {
        return describe(Planner.plan(topology, 2));
    }

    private static List<String> describe(Plan plan) {
        return plan.stages().stream()
                .map(stage -> stage.name() + " x" + stage.parallelism())
                .toList();
    }
}
