package io.spaf.benchmarks.beam;

import static org.apache.beam.sdk.values.TypeDescriptors.kvs;
import static org.apache.beam.sdk.values.TypeDescriptors.longs;
import static org.apache.beam.sdk.values.TypeDescriptors.strings;

import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Steps;
import io.spaf.benchmarks.work.Task;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithTimestamps;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** The jobs on generated records. */
@SuppressWarnings({"JodaConstructors", "JodaDurationConstructor"}) // Beam's API is Joda's.
record Generated(Pipeline pipeline, Task task) {
    void chain() {
        numbers()
                .apply("Generate", MapElements.into(strings()).via(Steps::generate))
                .apply("Trim", MapElements.into(strings()).via(Steps::trim))
                .apply("Upper", MapElements.into(strings()).via(Steps::upperCase))
                .apply("Filter", Filter.by(Steps::keep))
                .apply("Replace", MapElements.into(strings()).via(Steps::replace))
                .apply("Substring", MapElements.into(strings()).via(Steps::substring))
                .apply("Out", ParDo.of(new ToDigest()));
    }

    void sums() {
        Events events = task.events();
        numbers()
                .apply(WithTimestamps.of((Long number) -> Instant.ofEpochMilli(events.timeOf(number))))
                .apply(MapElements.into(kvs(longs(), longs()))
                        .via((Long number) -> KV.of(events.keyOf(number), Events.amountOf(number))))
                .apply(Window.into(FixedWindows.of(Duration.millis(Events.WINDOW.toMillis()))))
                .apply(Sum.longsPerKey())
                .apply("Spell", ParDo.of(new Spell()))
                .apply("Out", ParDo.of(new ToDigest()));
    }

    private PCollection<Long> numbers() {
        return pipeline.apply(GenerateSequence.from(0).to(task.records()));
    }

    static final class Spell extends DoFn<KV<Long, Long>, String> {
        private static final long serialVersionUID = 1L;

        @ProcessElement
        public void spell(@Element KV<Long, Long> sum, IntervalWindow window, OutputReceiver<String> out) {
            out.output(Events.spell(sum.getKey(), window.start().getMillis(), sum.getValue()));
        }
    }

    @SuppressWarnings("NullAway.Init") // Beam calls open first.
    static final class ToDigest extends DoFn<String, Void> {
        private static final long serialVersionUID = 1L;

        private transient Digest digest;

        @Setup
        public void open() {
            digest = Digest.open();
        }

        @ProcessElement
        public void add(@Element String line) {
            digest.add(line);
        }
    }
}
