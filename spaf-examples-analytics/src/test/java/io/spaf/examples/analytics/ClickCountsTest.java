package io.spaf.examples.analytics;

import static io.spaf.testing.TestConnectors.endlessSource;
import static io.spaf.testing.TestConnectors.sink;
import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Element;
import io.spaf.testing.Input;
import io.spaf.testing.TestDriver;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ClickCountsTest {
    private static Click click(String user, int second) {
        return new Click(user, "/", ofEpochSecond(second));
    }

    @Test
    void countsEachUsersMinuteOverARestartAndSetsLateClicksAside() {
        try (TestDriver driver = new TestDriver(ClickCounts.topology(endlessSource(), sink(), sink()))) {
            Input<String, Click> clicks = driver.input("Clicks");
            clicks.push(null, click("a", 10)).push(null, click("b", 20)).push(null, click("a", 62));
            driver.restore(driver.snapshot());
            clicks.push(null, click("a", 59));
            assertThat(driver.output("Counts")).isEmpty();

            clicks.advanceEventTime(ofEpochSecond(60));
            clicks.push(null, click("b", 30));

            assertThat(driver.output("Counts"))
                    .extracting(Element::value)
                    .containsExactlyInAnyOrder(
                            new ClickCounts.Count("a", Instant.EPOCH, 2), new ClickCounts.Count("b", Instant.EPOCH, 1));
            assertThat(driver.output("Late")).containsExactly(Element.of("b", click("b", 30)));
        }
    }
}
