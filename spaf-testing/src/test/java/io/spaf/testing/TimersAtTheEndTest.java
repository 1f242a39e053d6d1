package io.spaf.testing;

import static io.spaf.testing.TestConnectors.boundedSource;
import static io.spaf.testing.TestConnectors.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.Source;
import io.spaf.api.State;
import io.spaf.api.Timer;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimersAtTheEndTest {
    /** Rings that many times, each timer setting the next. The domains take turns as the pattern says. */
    private static final class Chain implements Processor<String, Integer, String, Integer> {
        private final String domains;
        private transient ProcessorContext context;
        private transient State.ValueState<Integer> left;

        Chain(String domains) {
            this.domains = domains;
        }

        @Override
        public void init(ProcessorContext given) {
            context = given;
            left = context.state().value("left");
        }

        @Override
        public void process(String key, Integer rings, Collector<String, Integer> out) {
            arm(rings, context.now());
        }

        @Override
        public void onTimer(String key, Timer timer, Collector<String, Integer> out) {
            out.collect(key, left.get());
            arm(left.get() - 1, timer.time());
        }

        private void arm(int rings, Instant after) {
            left.set(rings);
            if (rings != 0) {
                boolean byClock = domains.charAt(Math.floorMod(rings, domains.length())) == 'P';
                Instant time = after.plusSeconds(1);
                context.setTimer(byClock ? Timer.atProcessingTime(time) : Timer.atEventTime(time));
            }
        }
    }

    private static TestDriver countingRings(String domains) {
        Pipeline pipeline = new Pipeline();
        Flow<String, Integer> in = pipeline.from("In", boundedSource());
        in.groupByKey()
                .process(new Chain(domains))
                .named("Chain")
                .groupByKey()
                .count()
                .to("Out", sink());
        return new TestDriver(pipeline.toTopology());
    }

    @ParameterizedTest
    @ValueSource(strings = {"E", "P", "EP"})
    void timersThatTimersSetAllFireBeforeTheEndIsPassedOn(String domains) {
        TestDriver driver = countingRings(domains);

        driver.input("In").push("a", 20).end();

        assertThat(driver.output("Out")).containsExactly(Element.of("a", 20L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"E", "P", "EP"})
    void aTimerThatSetsItselfForEverFailsTheJobRatherThanHangingIt(String domains) {
        assertThatThrownBy(
                        () -> countingRings(domains).input("In").push("a", -1).end())
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Chain'", "END_OF_TIME");
    }

    @Test
    void aKeysWindowsAllCloseHoweverManyThereAre() {
        int windows = 100_010;
        Pipeline pipeline = new Pipeline();
        Source<String, Integer> source = boundedSource();
        pipeline.from("In", source, EventTime.of((key, second) -> 1_000L * second))
                .groupByKey()
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .dropLate()
                .count()
                .to("Out", sink());
        TestDriver driver = new TestDriver(pipeline.toTopology());

        IntStream.range(0, windows).forEach(second -> driver.input("In").push("a", second));
        driver.input("In").end();

        assertThat(driver.output("Out")).hasSize(windows);
    }
}
