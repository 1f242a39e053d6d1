package io.spaf.runtime.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.spaf.api.NodeMetrics;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A job's metrics as meters of one Micrometer registry. A meter appears when its first value does. */
final class JobMeters {
    private static final String PREFIX = "spaf.";

    private final MeterRegistry registry;
    private final String application;
    private final Map<Id, Shown> shown = new HashMap<>();

    JobMeters(MeterRegistry registry, String application) {
        this.registry = registry;
        this.application = application;
    }

    void update(Map<String, NodeMetrics> nodes) {
        nodes.forEach((node, metrics) -> {
            Tags tags = Tags.of("application", application, "node", node);
            for (Measure measure : Measure.values()) {
                Long value = measure.of(metrics);
                if (value != null) {
                    set(new Id(PREFIX + measure.label(), tags, measure.isCount()), value);
                }
            }
            metrics.counters()
                    .forEach((name, count) -> set(new Id(PREFIX + Measure.OWN, tags.and("name", name), true), count));
        });
    }

    /** Frees the names for the application's next start. */
    void remove() {
        shown.values().forEach(each -> registry.remove(each.meter));
        shown.clear();
    }

    private void set(Id id, long value) {
        shown.computeIfAbsent(id, unused -> show(id, new AtomicLong(value)))
                .value
                .set(value);
    }

    private Shown show(Id id, AtomicLong value) {
        Meter meter = id.isCount
                ? FunctionCounter.builder(id.name, value, AtomicLong::get)
                        .tags(id.tags)
                        .register(registry)
                : Gauge.builder(id.name, value, AtomicLong::get).tags(id.tags).register(registry);
        return new Shown(meter, value);
    }

    private record Id(String name, Tags tags, boolean isCount) {}

    private record Shown(Meter meter, AtomicLong value) {}
}
