package io.spaf.benchmarks.flink;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.Node;
import io.spaf.api.Sink;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import io.spaf.spi.Message;
import io.spaf.spi.SinkWriter;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/** The jobs on default settings, so with checkpoints. */
final class OnSpaf {
    private static final Sink<Object, String> DIGEST =
            new Sink<>("digest", "sink", Node.DEFAULT_PARALLELISM, context -> new DigestWriter(Digest.open()));

    private OnSpaf() {}

    static void chain(long records, int parallelism) {
        Config config = config(records, parallelism);
        Topology topology = new Topology()
                .setSource("Numbers", StreamProcessing.createSource(config))
                .addProcessor(
                        "Generate",
                        (String key, Long number, Collector<String, String> out) ->
                                out.collect(key, Steps.generate(number)))
                .addProcessor(
                        "Trim",
                        (String key, String text, Collector<String, String> out) -> out.collect(key, Steps.trim(text)))
                .addProcessor(
                        "Upper",
                        (String key, String text, Collector<String, String> out) ->
                                out.collect(key, Steps.upperCase(text)))
                .addProcessor("Filter", (String key, String text, Collector<String, String> out) -> {
                    if (Steps.keep(text)) {
                        out.collect(key, text);
                    }
                })
                .addProcessor(
                        "Replace",
                        (String key, String text, Collector<String, String> out) ->
                                out.collect(key, Steps.replace(text)))
                .addProcessor(
                        "Substring",
                        (String key, String text, Collector<String, String> out) ->
                                out.collect(key, Steps.substring(text)))
                .setSink("Out", DIGEST);
        run(config, topology);
    }

    static void typedChain(long records, int parallelism) {
        Config config = config(records, parallelism);
        Pipeline pipeline = new Pipeline();
        pipeline.from("Numbers", StreamProcessing.<String, Long>createSource(config))
                .mapValues(Steps::generate)
                .mapValues(Steps::trim)
                .mapValues(Steps::upperCase)
                .filter((key, text) -> Steps.keep(text))
                .mapValues(Steps::replace)
                .mapValues(Steps::substring)
                .to("Out", DIGEST);
        run(config, pipeline.toTopology());
    }

    static void windows(long records, int parallelism) {
        Config config = config(records, parallelism);
        Pipeline pipeline = new Pipeline();
        pipeline.from(
                        "Numbers",
                        StreamProcessing.<String, Long>createSource(config),
                        EventTime.of((key, number) -> Steps.timeOf(number), Duration.ZERO))
                .map((key, number) -> Element.of(Steps.keyOf(number), Steps.amountOf(number)))
                .groupByKey()
                .window(Windows.tumbling(Steps.WINDOW))
                .dropLate()
                .reduce(Long::sum)
                .map((window, sum) ->
                        Element.of("", Steps.spell(window.key(), window.start().toEpochMilli(), sum)))
                .to("Out", DIGEST);
        run(config, pipeline.toTopology());
    }

    private static Config config(long records, int parallelism) {
        return ConfigFactory.parseMap(
                Map.of("context.parallelism", parallelism, "source.type", "sequence", "source.count", records));
    }

    private static void run(Config config, Topology topology) {
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withName("benchmark").withTopology(topology));
    }

    private record DigestWriter(Digest digest) implements SinkWriter {
        @Override
        public void write(Message<?, ?> message) {
            digest.add((String) Objects.requireNonNull(message.value()));
        }

        @Override
        public void close() {
            digest.publish();
        }
    }
}
