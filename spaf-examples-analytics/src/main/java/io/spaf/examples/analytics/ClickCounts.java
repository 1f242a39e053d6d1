package io.spaf.examples.analytics;

import static io.spaf.api.StreamProcessing.createSink;
import static io.spaf.api.StreamProcessing.createSource;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Element;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import java.time.Duration;
import java.time.Instant;

/** How many clicks each user makes in each minute. */
public final class ClickCounts {
    private ClickCounts() {}

    record Count(String user, Instant minute, long clicks) {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Topology topology = topology(
                createSource(config, "clicks", String.class, Click.class),
                createSink(config, "counts", String.class, Count.class),
                createSink(config, "late", String.class, Click.class));
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
    }

    static Topology topology(Source<String, Click> clicks, Sink<String, Count> counts, Sink<String, Click> late) {
        Pipeline pipeline = new Pipeline();
        pipeline.from("Clicks", clicks, Click.TIME)
                .groupBy((key, click) -> click.user())
                .window(Windows.tumbling(Duration.ofMinutes(1)))
                .lateTo("Late", late)
                .count()
                .map((minute, count) -> Element.of(minute.key(), new Count(minute.key(), minute.start(), count)))
                .to("Counts", counts);
        return pipeline.toTopology();
    }
}
