package io.spaf.testing;

import static io.spaf.testing.TestConnectors.boundedSource;
import static io.spaf.testing.TestConnectors.endlessSource;
import static io.spaf.testing.TestConnectors.sink;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.Source;
import io.spaf.api.State;
import io.spaf.api.Timer;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyedProcessorTest {
    /** What a test's processor does with a record. */
    private interface Script extends Serializable {
        void run(ProcessorContext context, Object value, Collector<Object, Object> out);
    }

    /** Emits each timer that fires. */
    private static final class Scripted implements Processor<Object, Object, Object, Object> {
        private final Script script;
        private transient ProcessorContext context;

        Scripted(Script script) {
            this.script = script;
        }

        @Override
        public void init(ProcessorContext given) {
            context = given;
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            script.run(context, value, out);
        }

        @Override
        public void onTimer(Object key, Timer timer, Collector<Object, Object> out) {
            out.collect(key, timer);
        }
    }

    private record Alarm(Timer timer, boolean on) {}

    private enum Colour {
        RED,
        GREEN {}
    }

    private record Compound(String name, List<Colour> colours) {}

    private static Topology keyed(Script script) {
        return new Topology()
                .addSource("In", endlessSource(), EventTime.ofTimestamps(Duration.ZERO))
                .addProcessor("Keyed", new Scripted(script))
                .byKey("In", "Keyed")
                .setSink("Out", sink());
    }

    private static TestDriver remembering() {
        return new TestDriver(keyed((context, value, out) -> {
            State state = context.state().withTimeToLive(ofSeconds(10));
            state.value("last").set(value);
            state.list("all").add(value);
            context.state().withTimeToLive(ofSeconds(20)).map("when").put(value, context.now());
        }));
    }

    private static TestDriver alarms() {
        return new TestDriver(keyed((context, value, out) -> {
            Alarm alarm = (Alarm) value;
            if (alarm.on()) {
                context.setTimer(alarm.timer());
            } else {
                context.cancelTimer(alarm.timer());
            }
        }));
    }

    private static Timer timer(Timer.Domain domain, int second) {
        return new Timer(domain, ofEpochSecond(second));
    }

    private static void moveTo(TestDriver driver, Timer.Domain domain, int second) {
        if (domain == Timer.Domain.EVENT_TIME) {
            driver.input("In").advanceEventTime(ofEpochSecond(second));
        } else {
            driver.advanceClock(Duration.between(driver.now(), ofEpochSecond(second)));
        }
    }

    @Test
    void valueListAndMapStateAreKeptForEachKeyOverARestart() {
        TestDriver driver = remembering();
        driver.input("In").push("a", 1).push("b", 2);
        driver.restore(driver.snapshot());
        driver.input("In").push("a", 3);

        KeyState a = driver.stateOf("Keyed", "a");
        assertThat(a.value("last")).contains(3);
        assertThat(a.list("all")).containsExactly(1, 3);
        assertThat(a.map("when")).containsExactly(entry(1, Instant.EPOCH), entry(3, Instant.EPOCH));
        assertThat(driver.stateOf("Keyed", "b").list("all")).containsExactly(2);
        assertThat(driver.stateOf("Keyed", "c").value("last")).isEmpty();
        assertThat(driver.keysWithState("Keyed")).isEqualTo(2);
    }

    @Test
    void eachStateExpiresItsTimeToLiveAfterItsLastWriteOverARestartToo() {
        TestDriver driver = remembering();
        KeyState a = driver.stateOf("Keyed", "a");
        driver.input("In").push("a", 1);
        driver.advanceClock(ofSeconds(5));
        driver.input("In").push("a", 2);
        driver.restore(driver.snapshot());

        driver.advanceClock(ofMillis(9_999));
        assertThat(a.list("all")).containsExactly(1, 2);
        driver.advanceClock(ofMillis(1));
        assertThat(a.value("last")).isEmpty();
        assertThat(a.list("all")).isEmpty();
        assertThat(a.map("when")).containsOnlyKeys(1, 2);
        driver.advanceClock(ofSeconds(10));
        assertThat(driver.keysWithState("Keyed")).isZero();
        driver.restore(driver.snapshot());
        assertThat(driver.keysWithState("Keyed")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"EVENT_TIME", "PROCESSING_TIME"})
    void timersFireOnceInOrderUnlessCancelledAndSurviveARestart(Timer.Domain domain) {
        TestDriver driver = alarms();
        Input<String, Alarm> in = driver.input("In");
        IntStream.of(3, 1, 1, 2, 9).forEach(second -> in.push("a", new Alarm(timer(domain, second), true)));
        driver.restore(driver.snapshot());
        in.push("a", new Alarm(timer(domain, 2), false)).push("b", new Alarm(timer(domain, 3), false));

        moveTo(driver, domain == Timer.Domain.EVENT_TIME ? Timer.Domain.PROCESSING_TIME : Timer.Domain.EVENT_TIME, 50);
        assertThat(driver.output("Out")).isEmpty();
        moveTo(driver, domain, 3);
        assertThat(driver.output("Out"))
                .containsExactly(Element.of("a", timer(domain, 1)), Element.of("a", timer(domain, 3)));
        driver.restore(driver.snapshot());
        driver.endInput();

        assertThat(driver.output("Out")).hasSize(3).last().isEqualTo(Element.of("a", timer(domain, 9)));
        assertThat(driver.keysWithState("Keyed")).isZero();
    }

    @Test
    void equalKeysOfEveryKindAreOneKeyOverARestart() {
        Supplier<List<Object>> keys = () -> Arrays.asList(
                null, 1, 1L, "1", new byte[] {1}, Colour.RED, Colour.GREEN, new Compound("x", List.of(Colour.GREEN)));
        TestDriver driver = remembering();
        keys.get().forEach(key -> driver.input("In").push(key, Colour.GREEN));
        driver.restore(driver.snapshot());
        keys.get().forEach(key -> driver.input("In").partition(1).push(key, Colour.RED));

        assertThat(driver.keysWithState("Keyed")).isEqualTo(keys.get().size());
        assertThat(keys.get())
                .allSatisfy(key ->
                        assertThat(driver.stateOf("Keyed", key).list("all")).containsExactly(Colour.GREEN, Colour.RED));
    }

    @Test
    void aKeyWithNoCanonicalEncodingIsRefused() {
        assertThatThrownBy(() -> remembering().input("In").push(new HashSet<>(Set.of("a")), 1))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("HashSet", "key");
    }

    @Test
    void aSideOutputGetsOnlyWhatIsSentToIt() {
        TestDriver driver = new TestDriver(keyed((context, value, out) ->
                        ((int) value < 0 ? context.sideOutput("Negative") : out).collect(null, value))
                .addSideOutput("Negative", "Keyed")
                .addSink("Rejects", sink(), "Negative"));

        driver.input("In").push("a", 1).push("a", -2);

        assertThat(driver.output("Out")).extracting(Element::value).containsExactly(1);
        assertThat(driver.output("Rejects")).extracting(Element::value).containsExactly(-2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void broadcastStateReachesEveryInstanceOfARescaledJob(boolean bounded) {
        Topology topology = rules(bounded ? boundedSource() : endlessSource(), (context, value, out) -> {
            State.MapState<Object, Object> rules = context.broadcastState("rules");
            if (context.parent().equals("Rules")) {
                rules.put(value, true);
            } else {
                out.collect(context.instance(), List.copyOf(rules.entries().keySet()));
            }
        });
        TestDriver before = new TestDriver(topology);
        before.input("Rules").push(null, "one").push(null, "two");
        TestDriver after = new TestDriver(topology, 3, 2);
        after.restore(before.snapshot());

        IntStream.range(0, 30).forEach(key -> after.input("In").push(key, ""));

        assertThat(after.output("Out")).extracting(Element::value).containsOnly(List.of("one", "two"));
        assertThat(after.output("Out")).extracting(Element::key).containsOnly(0, 1, 2);
    }

    @Test
    void broadcastStateCannotBeChangedForARecordThatOnlyOneInstanceSees() {
        TestDriver driver = new TestDriver(rules(
                endlessSource(),
                (context, value, out) -> context.broadcastState("rules").put(value, true)));

        assertThatThrownBy(() -> driver.input("In").push("a", 1)).hasMessageContaining("only while a broadcast record");
    }

    private static Topology rules(Source<Object, Object> rules, Script script) {
        return new Topology()
                .addSource("In", endlessSource())
                .addSource("Rules", rules)
                .addProcessor("Keyed", new Scripted(script), "In", "Rules")
                .byKey("In", "Keyed")
                .broadcast("Rules", "Keyed")
                .setSink("Out", sink());
    }
}
