package io.spaf.examples.analytics;

import static io.spaf.testing.TestConnectors.boundedSource;
import static io.spaf.testing.TestConnectors.sink;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Element;
import io.spaf.testing.TestDriver;
import org.junit.jupiter.api.Test;

class WordCountTest {
    @Test
    void countsWordsWhateverTheirCaseOrPunctuation() {
        try (TestDriver driver = new TestDriver(WordCount.topology(boundedSource(), sink()))) {
            driver.input("Lines")
                    .push(null, "Rain, rain: it's rain!")
                    .push(null, "")
                    .push(null, "It's café")
                    .end();

            assertThat(driver.output("Counts"))
                    .extracting(Element::value)
                    .containsExactlyInAnyOrder("rain 3", "it's 2", "café 1");
        }
    }
}
