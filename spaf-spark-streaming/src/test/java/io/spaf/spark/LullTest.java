package io.spaf.spark;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.Timer;
import io.spaf.api.Topology;
import io.spaf.api.flow.Pipeline;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What falls due while no records come still gets through. */
class LullTest extends EmbeddedSpark {
    private final MemoryOutput output = new MemoryOutput();

    @Test
    void aTimerThatIsDueSeveralCheckpointsAfterTheLastRecordFiresAndIsFlushed() {
        rig.start(new Topology()
                .setSource("In", rig.endless(MemoryLog.of("only")))
                .addProcessor(
                        "Key", (Object key, Object value, Collector<Object, Object> out) -> out.collect("k", value))
                .addProcessor("Alarm", new Alarm())
                .byKey("Key", "Alarm")
                .setSink("Out", rig.sink(output)));

        Rig.await().untilAsserted(() -> assertThat(output.values()).containsExactly("rang"));
    }

    @Test
    void anAnswerToALookUpBesideAQuietSourceWaitsForNoCheckpoint() {
        rig.set("context { spark.batch-duration-seconds = 3600, checkpoint.interval = 1h, parallelism = 1 }");
        Pipeline pipeline = new Pipeline();
        pipeline.from("In", rig.endless(MemoryLog.of("question")))
                .lookUp(
                        (key, value) -> new CompletableFuture<>().completeOnTimeout("answer", 1500, MILLISECONDS),
                        1,
                        Duration.ofMinutes(1))
                .to("Out", rig.sink(output));

        rig.start(pipeline.toTopology());

        Rig.await().untilAsserted(() -> assertThat(output.written()).isEqualTo(1));
    }

    private static final class Alarm implements Processor<Object, Object, Object, Object> {
        private static final long serialVersionUID = 1L;

        private transient ProcessorContext context;

        @Override
        public void init(ProcessorContext given) {
            context = given;
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            context.setTimer(Timer.atProcessingTime(context.now().plusSeconds(2)));
        }

        @Override
        public void onTimer(Object key, Timer timer, Collector<Object, Object> out) {
            out.collect(key, "rang");
        }
    }
}
