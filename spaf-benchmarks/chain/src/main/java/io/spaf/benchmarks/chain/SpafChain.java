package io.spaf.benchmarks.chain;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import java.util.Map;

/** A processor for each step, on default settings, so with checkpoints. */
final class SpafChain {
    private SpafChain() {}

    static void run(long records, int parallelism) {
        Config config = ConfigFactory.parseMap(Map.of(
                "context.parallelism",
                parallelism,
                "source.type",
                "sequence",
                "source.count",
                records,
                "sink.type",
                "discard"));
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
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withName("chain").withTopology(topology));
    }

    private record Digesting(Digest digest) implements Processor<String, String, String, String> {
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
