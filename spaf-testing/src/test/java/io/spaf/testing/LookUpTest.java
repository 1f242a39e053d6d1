package io.spaf.testing;

import static io.spaf.testing.TestConnectors.endlessSource;
import static io.spaf.testing.TestConnectors.sink;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.spaf.api.Element;
import io.spaf.api.JobFailedException;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Fn;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import io.spaf.spi.Message;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LookUpTest {
    private static final List<CompletableFuture<String>> ASKED = new ArrayList<>();

    private static TestDriver lookingUp(
            Fn.BiFunction<String, Integer, CompletableFuture<String>> request, int concurrency, Duration timeout) {
        Pipeline pipeline = new Pipeline();
        Flow<String, Integer> in = pipeline.from("In", endlessSource(), EventTime.ofTimestamps(Duration.ZERO));
        Flow<String, String> answers = in.lookUp(request, concurrency, timeout).named("Ask");
        answers.to("Out", sink());
        answers.groupByKey()
                .window(Windows.tumbling(ofSeconds(1)))
                .lateTo("Late", sink())
                .count()
                .to("Counts", sink());
        return new TestDriver(pipeline.toTopology(), 1, 1);
    }

    private static CompletableFuture<String> noted(CompletableFuture<String> answer) {
        ASKED.add(answer);
        return answer;
    }

    @BeforeEach
    void forget() {
        ASKED.clear();
    }

    @Test
    void answersKeepTheirRecordsOrderAndTimeAndHoldTheWatermarkBack() {
        TestDriver driver = lookingUp((key, number) -> noted(new CompletableFuture<>()), 5, ofMinutes(1));
        driver.input("In")
                .at(ofEpochSecond(1))
                .push("a", 1)
                .at(ofEpochSecond(50))
                .push("b", 2);
        ASKED.get(1).complete("second");
        driver.input("In").at(ofEpochSecond(99)).push("c", 3);
        ASKED.get(2).complete("third");
        ASKED.get(0).complete("first");

        assertThat(driver.messages("Out"))
                .extracting(Message::key, Message::value, Message::timestamp)
                .containsExactly(
                        tuple("a", "first", 1_000L), tuple("b", "second", 50_000L), tuple("c", "third", 99_000L));
        assertThat(driver.output("Late")).isEmpty();
        assertThat(driver.output("Counts")).hasSize(2);
    }

    @Test
    void aRecordThatASlowLookUpHasHeldUpIsNotLateAfterASecondOne() {
        Pipeline pipeline = new Pipeline();
        Flow.Branches<String, String> branches = pipeline.<String, String>from(
                        "In", endlessSource(), EventTime.ofTimestamps(Duration.ZERO))
                .branch((key, value) -> value.equals("slow"));
        branches.matching()
                .<String>lookUp((key, value) -> noted(new CompletableFuture<>()), 5, ofMinutes(1))
                .merge(branches.rest())
                .<String>lookUp((key, value) -> noted(answeredOnlyWhenAwaited(value)), 5, ofMinutes(1))
                .groupByKey()
                .window(Windows.tumbling(ofSeconds(1)))
                .dropLate()
                .count()
                .to("Counts", sink());
        TestDriver driver = new TestDriver(pipeline.toTopology(), 1, 1);
        Input<String, String> in = driver.input("In");

        in.at(ofEpochSecond(1)).push("a", "slow");
        in.at(ofEpochSecond(50)).push("a", "quick").push("a", "quick");
        ASKED.get(1).complete("quick");
        ASKED.get(0).complete("slow");
        in.at(ofEpochSecond(50)).push("a", "quick");
        driver.endInput();

        assertThat(driver.output("Counts")).extracting(Element::value).containsExactly(1L, 3L);
    }

    @Test
    void requestsUnderWayReachTheConcurrencyAndNeverPassIt() {
        TestDriver driver = lookingUp(
                (key, number) -> {
                    long underWay = 1
                            + ASKED.stream().filter(answer -> !answer.isDone()).count();
                    return noted(answeredOnlyWhenAwaited(String.valueOf(underWay)));
                },
                3,
                ofMinutes(1));

        IntStream.range(0, 6)
                .forEach(number -> driver.input("In").at(Instant.EPOCH).push("a", number));

        assertThat(driver.output("Out")).extracting(Element::value).containsExactly("1", "2", "3", "3", "3", "3");
    }

    @Test
    void aSnapshotWaitsForTheAnswers() {
        TestDriver driver = lookingUp((key, number) -> answeredOnlyWhenAwaited("answer"), 3, ofMinutes(1));
        driver.input("In").at(Instant.EPOCH).push("a", 1);

        driver.restore(driver.snapshot());

        assertThat(driver.output("Out")).containsExactly(Element.of("a", "answer"));
    }

    @Test
    void aRequestThatTimesOutFailsTheJob() {
        TestDriver driver = lookingUp((key, number) -> new CompletableFuture<>(), 3, ofMillis(20));

        assertThatThrownBy(
                        () -> driver.input("In").at(Instant.EPOCH).push("a", 1).end())
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Ask'", "offset 0", "within 20 ms");
    }

    @Test
    void aFailedRequestIsBlamedOnItsOwnRecord() {
        TestDriver driver = lookingUp((key, number) -> noted(new CompletableFuture<>()), 3, ofMinutes(1));
        Input<String, Integer> in = driver.<String, Integer>input("In").at(Instant.EPOCH);
        in.push("a", 1);
        ASKED.get(0).completeExceptionally(new IOException("No such customer"));

        assertThatThrownBy(() -> in.push("b", 2))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Ask'", "offset 0", "No such customer");
    }

    /** Stands for a slow service, without a thread or a wait. */
    private static CompletableFuture<String> answeredOnlyWhenAwaited(String answer) {
        return new CompletableFuture<>() {
            @Override
            public String get(long timeout, TimeUnit unit) {
                complete(answer);
                return answer;
            }
        };
    }
}
