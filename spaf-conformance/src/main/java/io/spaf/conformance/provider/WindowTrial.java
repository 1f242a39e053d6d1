package io.spaf.conformance.provider;

import io.spaf.api.Element;
import io.spaf.api.Headers;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Groups;
import io.spaf.api.flow.LateChoice;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.WindowedGroups;
import io.spaf.api.flow.Windows;
import io.spaf.conformance.provider.NaiveResults.Event;
import io.spaf.spi.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Random events, out of order, through random windows and joins. It builds the topology, and knows from {@link
 * NaiveResults} what each sink should get, however the splits interleave. Keys are integers and values are longs.
 */
public final class WindowTrial {
    private final Random random;
    private final long disorder;
    private final Map<String, List<Message<Integer, Long>>> splits = new TreeMap<>();
    private final NaiveResults naive;
    private final Map<String, List<String>> expected = new TreeMap<>();

    public WindowTrial(long seed) {
        random = new Random(seed);
        disorder = random.nextInt(30);
        List<Event> events = new ArrayList<>();
        for (int split = random.nextInt(3); split >= 0; split--) {
            List<Message<Integer, Long>> messages = new ArrayList<>();
            long latest = Long.MIN_VALUE / 2;
            long clock = -200;
            for (int left = 50 + random.nextInt(250); left > 0; left--) {
                clock += random.nextInt(6);
                Event event =
                        new Event(random.nextInt(5), events.size(), clock - random.nextInt(60), latest - disorder);
                events.add(event);
                messages.add(new Message<>(event.key(), event.value(), event.time(), Headers.NONE));
                latest = Math.max(latest, event.time());
            }
            splits.put("p" + split, messages);
        }
        naive = new NaiveResults(events);
    }

    /** The input of the source {@code In}, by split. */
    public Map<String, List<Message<Integer, Long>>> splits() {
        return splits;
    }

    /** Call it once. The source must be bounded. */
    public Topology topology(Source<Integer, Long> source, Function<String, Sink<Object, Object>> sinks) {
        Pipeline pipeline = new Pipeline();
        Flow<Integer, Long> in = pipeline.from("In", source, EventTime.ofTimestamps(Duration.ofMillis(disorder)));
        int slide = 5 + random.nextInt(40);
        addWindows("Tumbling", Windows.tumbling(millis(5, 80)), in.groupByKey(), sinks);
        addWindows("Sliding", Windows.sliding(millis(slide, 60), Duration.ofMillis(slide)), in.groupByKey(), sinks);
        addWindows("Sessions", Windows.session(millis(3, 20)), in.groupByKey(), sinks);
        addJoin(in, sinks);

        Flow<Integer, Long> totals = in.groupByKey().count();
        in.groupByKey()
                .join(totals.groupByKey().toTable(), (value, total) -> value + " of " + total)
                .to("Shares", sinks.apply("Shares"));
        expected.put("Shares", naive.shares());
        return pipeline.toTopology();
    }

    /** Each sink's records, as {@link #spell} gives them. */
    public Map<String, List<String>> expected() {
        Map<String, List<String>> sorted = new TreeMap<>();
        expected.forEach(
                (sink, records) -> sorted.put(sink, records.stream().sorted().toList()));
        return sorted;
    }

    public static List<String> spell(Collection<? extends Message<?, ?>> records) {
        return records.stream()
                .map(record -> record.key() + "=" + record.value())
                .sorted()
                .toList();
    }

    private void addWindows(
            String name, Windows shape, Groups<Integer, Long> groups, Function<String, Sink<Object, Object>> sinks) {
        Windows windows = shape.allowedLateness(random.nextBoolean() ? Duration.ZERO : millis(0, 20));
        LateChoice<Integer, Long, WindowedGroups<Integer, Long>> choice = groups.window(windows);
        boolean keepsLate = random.nextBoolean();
        Flow<Integer, String> sums = (keepsLate
                        ? choice.lateTo(name + " late", sinks.apply(name + " late"))
                        : choice.dropLate())
                .reduce(Long::sum)
                .map((window, sum) -> Element.of(
                        window.key(),
                        window.start().toEpochMilli() + ".." + window.end().toEpochMilli() + " " + sum));
        sums.to(name, sinks.apply(name));
        expected.put(name, naive.sums(windows));
        if (keepsLate) {
            expected.put(name + " late", naive.late(windows));
        }
        // However long the first windows stay open, their results are never late for the next.
        sums.groupBy((key, sum) -> "all")
                .window(Windows.tumbling(Duration.ofMillis(1)))
                .lateTo(name + " too late", sinks.apply(name + " too late"))
                .count()
                .groupBy((window, count) -> window.key())
                .reduce(Long::sum)
                .to(name + " counted", sinks.apply(name + " counted"));
        expected.put(name + " too late", List.of());
        expected.put(name + " counted", List.of("all=" + naive.sums(windows).size()));
    }

    private void addJoin(Flow<Integer, Long> in, Function<String, Sink<Object, Object>> sinks) {
        Duration within = millis(0, 25);
        boolean left = random.nextBoolean();
        Flow.Branches<Integer, Long> sides = in.branch((key, value) -> value % 2 == 0);
        var pairs = sides.matching()
                .groupByKey()
                .joinWithin(within, sides.rest().groupByKey())
                .lateTo("Join late", sinks.apply("Join late"));
        (left ? pairs.left((even, odd) -> even + "+" + odd) : pairs.inner((even, odd) -> even + "+" + odd))
                .to("Join", sinks.apply("Join"));
        expected.put("Join", naive.pairs(within.toMillis(), left));
        expected.put("Join late", naive.behindTheWatermark(0));
    }

    private Duration millis(int least, int spread) {
        return Duration.ofMillis(least + (long) random.nextInt(spread));
    }
}
