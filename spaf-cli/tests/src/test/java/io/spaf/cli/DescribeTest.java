package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DescribeTest extends InTerminal {
    @BeforeEach
    void writeApplication() throws Exception {
        terminal.writeShout("app/Shout.java");
        terminal.write("app/application.conf", """
                application.name = shout
                context.engine = spark
                source { type = file, path = missing.txt }
                sink { type = file, path = out, parallelism = 2 }
                """);
    }

    @Test
    void printsOnlyTheTopologyAndTouchesNothing() throws Exception {
        Result result = terminal.spaf("describe", "app/Shout.java").finish();

        assertThat(result.out()).as(result.err()).isEqualTo("""
                source    Lines  # file
                processor "Say \\"it\\""
                sink      Out [parallelism 2]  # file

                Lines --> "Say \\"it\\"" [rebalance]
                "Say \\"it\\"" --> Out
                """);
        assertThat(result.status()).isZero();
        assertThat(terminal.folder.toFile().list()).containsExactly("app");
    }

    @Test
    void drawsForGraphviz() throws Exception {
        assertThat(terminal.spaf("describe", "--format", "dot", "app/Shout.java")
                        .finish()
                        .out())
                .isEqualTo("""
                digraph topology {
                  rankdir=LR;
                  node [shape=box];
                  n0 [label="Lines\\n(file)", style=rounded];
                  n1 [label="Say \\"it\\""];
                  n0 -> n1 [label="rebalance"];
                  n2 [label="Out\\n(file)\\nparallelism 2", style=rounded];
                  n1 -> n2;
                }
                """);
    }

    @Test
    void drawsForMermaid() throws Exception {
        assertThat(terminal.spaf("describe", "app/Shout.java", "--format", "mermaid")
                        .finish()
                        .out())
                .isEqualTo("""
                flowchart LR
                  n0("Lines<br>(file)")
                  n1["Say #34;it#34;"]
                  n0 -->|rebalance| n1
                  n2("Out<br>(file)<br>parallelism 2")
                  n1 --> n2
                """);
    }

    @Test
    void anApplicationThatStartsNoJobIsRefused() throws Exception {
        terminal.write("Idle.java", "class Idle { public static void main(String[] args) {} }");

        assertRefused(terminal.spaf("describe", "Idle.java"), "without starting a job");
    }
}
