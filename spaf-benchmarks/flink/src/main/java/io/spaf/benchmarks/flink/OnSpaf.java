package io.spaf.benchmarks.flink;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.Processor;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import java.time.Duration;
import java.util.Map;

/** The jobs on default settings, so with checkpoints. */
final class OnSpaf {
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
                .addProcessor("Digest", new Digesting(new Digest()))
                .setSink("Out", StreamProcessing.createSink(config));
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
                .process(new Digesting(new Digest()))
                .to("Out", StreamProcessing.createSink(config));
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
                .process(new Digesting(new Digest()))
                .to("Out", StreamProcessing.createSink(config));
        run(config, pipeline.toTopology());
    }

    private static Config config(long records, int parallelism) {
        return ConfigFactory.parseMap(Map.of(
                "context.parallelism",
                parallelism,
                "source.type",
                "sequence",
                "source.count",
                records,
                "sink.type",
                "discard"));
    }

    private static void run(Config config, Topology topology) {
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withName("benchmark").withTopology(topology));
    }

    private record Digesting(Digest digest) implements Processor<String, String, String, String> {
        @Override
        public void init() {
            digest.open();
        }

        @Override
        public void process(String key, String text, Collector<String, String> out) {
            digest.add(text);
            out.collect(key, text);
        }

        @Override
        public void close() {
            digest.publish();
        }
    }
}
