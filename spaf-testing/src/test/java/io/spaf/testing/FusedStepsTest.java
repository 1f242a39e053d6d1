package io.spaf.testing;

import static io.spaf.testing.TestConnectors.boundedSource;
import static io.spaf.testing.TestConnectors.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Element;
import io.spaf.api.JobFailedException;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Pipeline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steps that the runtime compiles as one piece must still behave as nodes of their own. */
class FusedStepsTest {
    private final Pipeline pipeline = new Pipeline();
    private final Flow<String, String> in = pipeline.from("In", boundedSource());

    private TestDriver dividing() {
        in.mapValues(Integer::parseInt)
                .named("Parse")
                .filter((key, number) -> 100 / (number + 1) > 1)
                .named("Small")
                .mapValues(number -> 12 / number)
                .named("Divide")
                .to("Out", sink());
        return new TestDriver(pipeline.toTopology());
    }

    @ParameterizedTest
    @CsvSource({"x, Parse", "-1, Small", "0, Divide"})
    void aFailureNamesTheStepThatFailed(String value, String step) {
        assertThatThrownBy(() -> dividing().input("In").push("a", value).end())
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("'" + step + "'");
    }

    @Test
    void aLookUpThatCannotCopyItsKeyIsNamedBehindAFusedStep() {
        in.map((key, value) -> Element.<Object, String>of(Thread.currentThread(), value))
                .filter((key, value) -> true)
                .lookUp((key, value) -> CompletableFuture.completedFuture(value), 1, Duration.ofMinutes(1))
                .named("Ask")
                .to("Out", sink());

        assertThatThrownBy(() -> new TestDriver(pipeline.toTopology())
                        .input("In")
                        .push("a", "1")
                        .end())
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("'Ask'");
    }

    @Test
    void eachStepCountsItsOwnRecords() {
        TestDriver driver = dividing();

        driver.input("In").push("a", "3").push("b", "99").push("c", "4").end();

        assertThat(driver.output("Out")).containsExactly(Element.of("a", 4), Element.of("c", 3));
        assertThat(driver.metrics("Small"))
                .extracting("recordsIn", "recordsOut")
                .containsExactly(3L, 2L);
        assertThat(driver.metrics("Divide").recordsIn()).isEqualTo(2);
    }

    @Test
    void aLongRunOfStepsGivesTheSameResultOnceItIsCompiled() {
        Flow<String, Integer> flow = in.mapValues(Integer::parseInt);
        for (int i = 0; i < 200; i++) {
            flow = flow.mapValues(number -> number + 1).filter((key, number) -> number > 0);
        }
        flow.to("Out", sink());
        TestDriver driver = new TestDriver(pipeline.toTopology());

        for (int i = 0; i < 1_000; i++) {
            driver.input("In").push("a", "0");
        }
        driver.input("In").end();

        assertThat(driver.output("Out")).hasSize(1_000).containsOnly(Element.of("a", 200));
    }
}
