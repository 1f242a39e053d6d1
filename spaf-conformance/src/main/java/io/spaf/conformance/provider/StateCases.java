package io.spaf.conformance.provider;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.Headers;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import io.spaf.api.Timer;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import io.spaf.spi.Message;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bounded jobs with state. They run on the default settings, with no store to keep it in. */
interface StateCases extends Cases {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    @Capability("Windows, aggregations and joins")
    default void randomWindowsAndJoinsGiveWhatANaiveReferenceGives(long seed) {
        WindowTrial trial = new WindowTrial(seed);
        MemoryLog input = new MemoryLog();
        trial.splits().forEach((split, messages) -> messages.forEach(message -> input.append(split, message)));
        Map<String, MemoryOutput> outputs = new TreeMap<>();

        rig().run(trial.topology(
                rig().bounded(input), name -> rig().sink(outputs.computeIfAbsent(name, unused -> new MemoryOutput()))));

        Map<String, List<String>> actual = new TreeMap<>();
        outputs.forEach((name, output) -> actual.put(name, WindowTrial.spell(output.messages())));
        trial.expected()
                .forEach(
                        (name, records) -> assertThat(actual.get(name)).as(name).isEqualTo(records));
    }

    @Test
    @Capability("Keyed state, timers and side outputs")
    default void equalKeysShareStateAndTimersFireAtTheEndOfInput() {
        MemoryLog input = new MemoryLog();
        for (int i : numbers(0, 6)) {
            Object key = i < 4 ? new byte[] {1, 2} : DayOfWeek.MONDAY;
            input.append("p" + i % 2, new Message<>(key, i, i, Headers.NONE));
        }
        MemoryOutput main = new MemoryOutput();
        MemoryOutput side = new MemoryOutput();

        rig().run(new Topology()
                .setSource("In", rig().bounded(input))
                .addProcessor("Gather", new Gather())
                .byKey("In", "Gather")
                .addSideOutput("Firsts", "Gather")
                .addSink("Main", rig().sink(main), "Gather")
                .addSink("Side", rig().sink(side), "Firsts"));

        assertThat(main.values()).containsExactlyInAnyOrder("[0, 1, 2, 3]", "[4, 5]");
        assertThat(side.values()).containsExactly("first", "first");
    }

    @Test
    @Capability("Asynchronous look-ups")
    default void lookUpsKeepTheirOrderAndTheirRecordsAreNotLate() {
        MemoryOutput answers = new MemoryOutput();
        MemoryOutput counts = new MemoryOutput();
        Pipeline pipeline = new Pipeline();
        var doubled = pipeline.from(
                        "In",
                        rig().<Object, Integer>bounded(MemoryLog.ofNumbers(200, 1)),
                        EventTime.of((key, number) -> number, Duration.ZERO))
                .lookUp(
                        (key, number) -> CompletableFuture.supplyAsync(
                                () -> number * 2, CompletableFuture.delayedExecutor(number % 7 * 5L, MILLISECONDS)),
                        20,
                        Rig.PATIENCE);
        doubled.to("Answers", rig().sink(answers));
        doubled.groupBy((key, number) -> "all")
                .window(Windows.tumbling(Duration.ofMillis(10)))
                .dropLate()
                .count()
                .map((window, count) -> Element.of(window.key(), count))
                .to("Counts", rig().sink(counts));

        rig().run(pipeline.toTopology());

        assertThat(answers.values())
                .isEqualTo(numbers(0, 200).stream().map(n -> n * 2).toList());
        assertThat(counts.values()).hasSize(20).containsOnly(10L);
    }

    /** Collects each key's numbers until a timer that only the end of input can reach. */
    @SuppressWarnings("NullAway.Init") // Set in init.
    final class Gather implements Processor<Object, Integer, Object, String> {
        private static final long serialVersionUID = 1L;

        private transient ProcessorContext context;
        private transient State.ListState<Integer> seen;

        @Override
        public void init(ProcessorContext given) {
            context = given;
            seen = context.state().list("seen");
        }

        @Override
        public void process(Object key, Integer number, Collector<Object, String> out) {
            if (seen.get().isEmpty()) {
                context.sideOutput("Firsts").collect(key, "first");
            }
            seen.add(number);
            context.setTimer(Timer.atEventTime(Instant.parse("2100-01-01T00:00:00Z")));
        }

        @Override
        public void onTimer(Object key, Timer timer, Collector<Object, String> out) {
            out.collect(key, seen.get().stream().sorted().toList().toString());
        }
    }
}
