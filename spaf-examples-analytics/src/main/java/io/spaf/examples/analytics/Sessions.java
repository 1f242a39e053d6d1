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
import java.util.Set;
import java.util.TreeSet;

/** The pages that a user sees in each visit. Half an hour without a click ends a visit. */
public final class Sessions {
    private static final Duration GAP = Duration.ofMinutes(30);

    private Sessions() {}

    record Visit(String user, Instant firstClick, Instant lastClick, Set<String> pages) {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Topology topology = topology(
                createSource(config, "clicks", String.class, Click.class),
                createSink(config, "visits", String.class, Visit.class));
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
    }

    static Topology topology(Source<String, Click> clicks, Sink<String, Visit> visits) {
        Pipeline pipeline = new Pipeline();
        pipeline.from("Clicks", clicks, Click.TIME)
                .groupBy((key, click) -> click.user())
                .window(Windows.session(GAP).allowedLateness(Duration.ofMinutes(5)))
                .dropLate()
                .aggregate(TreeSet<String>::new, (pages, click) -> union(pages, Set.of(click.page())), Sessions::union)
                .map((visit, pages) -> Element.of(
                        visit.key(),
                        new Visit(visit.key(), visit.start(), visit.end().minus(GAP), pages)))
                .to("Visits", visits);
        return pipeline.toTopology();
    }

    private static Set<String> union(Set<String> pages, Set<String> more) {
        pages.addAll(more);
        return pages;
    }
}
