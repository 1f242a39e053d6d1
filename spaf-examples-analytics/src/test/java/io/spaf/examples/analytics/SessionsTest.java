package io.spaf.examples.analytics;

import static io.spaf.testing.TestConnectors.endlessSource;
import static io.spaf.testing.TestConnectors.sink;
import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Element;
import io.spaf.testing.TestDriver;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SessionsTest {
    private static Instant minute(int minute) {
        return ofEpochSecond(60L * minute);
    }

    @Test
    void aSlowClickJoinsTwoVisitsAndHalfAnHourOfQuietEndsOne() {
        try (TestDriver driver = new TestDriver(Sessions.topology(endlessSource(), sink()))) {
            driver.input("Clicks")
                    .push(null, new Click("a", "/", minute(0)))
                    .push(null, new Click("a", "/pay", minute(32)))
                    .push(null, new Click("a", "/cart", minute(29)))
                    .push(null, new Click("a", "/", minute(62)))
                    .end();

            assertThat(driver.output("Visits"))
                    .extracting(Element::value)
                    .containsExactly(
                            new Sessions.Visit("a", minute(0), minute(32), Set.of("/", "/cart", "/pay")),
                            new Sessions.Visit("a", minute(62), minute(62), Set.of("/")));
        }
    }
}
