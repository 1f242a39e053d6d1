package io.spaf.testing;

import static io.spaf.testing.TestConnectors.endlessSource;
import static io.spaf.testing.TestConnectors.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import io.spaf.api.Timer;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A record that became a dead letter leaves everything as if it had never come. */
class FailedAttemptsTest {
    private static final AtomicInteger ENCODINGS = new AtomicInteger();

    @Property(tries = 150, seed = "6")
    void stateTimersAndOutputAreThoseOfTheGoodRecordsAlone(@ForAll long seed) {
        Random random = new Random(seed);
        List<Work> all = IntStream.range(0, 30)
                .mapToObj(i -> new Work("k" + random.nextInt(3), random.nextLong(), random.nextInt(3) == 0))
                .toList();

        TestDriver forgiving = run(all, "context { on-error = dead-letter, retry.times = 0 }");
        TestDriver clean = run(all.stream().filter(work -> !work.bad()).toList(), "");

        assertThat(forgiving.messages("Out")).containsExactlyInAnyOrderElementsOf(clean.messages("Out"));
        assertThat(forgiving.deadLetters())
                .hasSize((int) all.stream().filter(Work::bad).count());
    }

    @Test
    void aFailedBroadcastRecordLeavesTheBroadcastStateAsItWas() {
        TestDriver driver = new TestDriver(
                new Topology()
                        .addSource("In", endlessSource())
                        .addSource("Rules", endlessSource())
                        .addProcessor("Apply", new Rules(), "In", "Rules")
                        .broadcast("Rules", "Apply")
                        .setSink("Out", sink()),
                1,
                1,
                ConfigFactory.parseString("context { on-error = dead-letter, retry.times = 0 }"));

        driver.input("Rules").push("x", 0).push("a", 1).push("a", 0).push("b", 0);
        driver.input("In").push("q", 0);

        assertThat(driver.output("Out").get(0).value()).isEqualTo("{a=1}");
    }

    @Test
    void anEventTimeTimerThatCouldNeverFireStopsTheJobWhateverThePolicy() {
        TestDriver driver = new TestDriver(
                new Topology()
                        .addSource("In", endlessSource())
                        .addProcessor("Scribble", new Scribble(), "In")
                        .byKey("In", "Scribble")
                        .setSink("Out", sink()),
                ConfigFactory.parseString("context.on-error = dead-letter"));

        assertThatThrownBy(() ->
                        IntStream.range(0, 100).forEach(i -> driver.input("In").push("a", new Work("a", i, false))))
                .hasMessageContainingAll("'Scribble'", "never fire", "'In'", "disorder");
    }

    @Test
    void aLookAtTheOldestEntryOfAMapCostsNothingForTheOthers() {
        TestDriver driver = new TestDriver(
                new Topology()
                        .addSource("In", endlessSource())
                        .addProcessor("Oldest", new Oldest(), "In")
                        .byKey("In", "Oldest")
                        .setSink("Out", sink()),
                ConfigFactory.parseString("context.on-error = dead-letter"));

        IntStream.range(0, 100).forEach(i -> driver.input("In").push("a", i));

        assertThat(driver.output("Out"))
                .hasSize(100)
                .allMatch(out -> out.value().equals(0));
        assertThat(ENCODINGS).hasValueLessThan(100);
    }

    private static TestDriver run(List<Work> input, String config) {
        TestDriver driver = new TestDriver(
                new Topology()
                        .addSource("In", endlessSource(), EventTime.ofTimestamps(Duration.ZERO))
                        .addProcessor("Scribble", new Scribble(), "In")
                        .byKey("In", "Scribble")
                        .setSink("Out", sink()),
                1,
                1,
                ConfigFactory.parseString(config));
        for (Work work : input) {
            driver.input("In").push(work.key(), work);
            if (work.seed() % 7 == 0) {
                driver.restore(driver.snapshot());
            }
        }
        driver.endInput();
        return driver;
    }

    record Work(String key, long seed, boolean bad) {}

    static final class Costly implements Serializable {
        private static final long serialVersionUID = 1L;

        private void writeObject(ObjectOutputStream out) throws IOException {
            ENCODINGS.incrementAndGet();
            out.defaultWriteObject();
        }
    }

    static final class Oldest implements Processor<String, Integer, String, Integer> {
        private transient State.MapState<Integer, Costly> map;

        @Override
        public void init(ProcessorContext given) {
            map = given.state().map("map");
        }

        @Override
        public void process(String key, Integer number, Collector<String, Integer> out) {
            map.put(number, new Costly());
            out.collect(key, map.entries().entrySet().iterator().next().getKey());
        }
    }

    static final class Rules implements Processor<String, Integer, String, String> {
        private transient ProcessorContext context;

        @Override
        public void init(ProcessorContext given) {
            context = given;
        }

        @Override
        public void process(String key, Integer value, Collector<String, String> out) {
            State.MapState<String, Integer> rules = context.broadcastState("rules");
            if (context.parent().equals("In")) {
                out.collect(key, rules.entries().toString());
            } else {
                rules.put(key, value);
                rules.put(key, 1 / value);
            }
        }
    }

    /** Changes its state in every way there is, in place too, and shows all of it after each record. */
    static final class Scribble implements Processor<String, Work, String, String> {
        private transient ProcessorContext context;
        private transient State.ValueState<StringBuilder> value;
        private transient State.ListState<StringBuilder> list;
        private transient State.MapState<Integer, StringBuilder> map;

        @Override
        public void init(ProcessorContext given) {
            context = given;
            value = given.state().value("value");
            list = given.state().list("list");
            map = given.state().map("map");
        }

        @Override
        public void process(String key, Work work, Collector<String, String> out) {
            Random random = new Random(work.seed());
            for (int steps = random.nextInt(8); steps > 0; steps--) {
                change(random.nextInt(15), random.nextInt(3));
            }
            if (work.bad()) {
                out.collect(key, "half done");
                throw new IllegalStateException("bad");
            }
            out.collect(key, value.get() + " " + list.get() + " " + map.entries());
        }

        @Override
        public void onTimer(String key, Timer timer, Collector<String, String> out) {
            out.collect(key, timer.toString());
        }

        private void change(int kind, int n) {
            Timer timer = Timer.atEventTime(Instant.ofEpochSecond(n));
            switch (kind) {
                case 0 -> value.set(new StringBuilder("v" + n));
                case 1 -> touch(value.get());
                case 2 -> value.clear();
                case 3, 4 -> list.add(new StringBuilder("l" + n));
                case 5 -> list.get().forEach(Scribble::touch);
                case 6 -> list.clear();
                case 7 -> map.put(n, new StringBuilder("m"));
                case 8 -> touch(n == 0 ? map.get(n) : map.entries().get(n));
                case 9 -> touch(map.remove(n));
                case 10 -> map.entries().values().forEach(Scribble::touch);
                case 11 -> map.clear();
                case 12 -> context.setTimer(timer);
                case 13 -> context.cancelTimer(timer);
                default -> context.setTimestamp(timer.time());
            }
        }

        private static void touch(StringBuilder text) {
            if (text != null) {
                text.append('+');
            }
        }
    }
}
