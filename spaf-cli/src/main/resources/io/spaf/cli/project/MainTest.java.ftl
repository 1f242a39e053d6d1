package [=project.packageName()];

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.Element;
import io.spaf.testing.TestDriver;
[#list project.testImports() as class]
import [=class];
[/#list]
import org.junit.jupiter.api.Test;

/** The driver runs the topology in this thread. It starts no engine, and opens no source or sink. */
class MainTest {
    @Test
    void recordsReachEverySink() {
        try (TestDriver driver = new TestDriver(Main.topology(ConfigFactory.load()))) {
[#list project.sources() as source]
            driver.input("[=source.step.name?j_string]").push([=source.key().java], [=source.value.java]);
[/#list]
            driver.endInput();

[#list project.sinks() as sink]
            assertThat(driver.output("[=sink.step.name?j_string]")).map(Element::value).contains([=sink.value.java]);
[/#list]
        }
    }
}
