package io.spaf.flink;

import io.spaf.api.Node.SinkNode;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.NodeCounter;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.stage.StageExecutor;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Runs a stage. Each of its sinks and exchanges is a side output.
 *
 * @param <T> {@link Splice} from a source, or {@link Packet} from exchanges
 */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class StageOperator<T> extends AbstractStreamOperator<Void> implements OneInputStreamOperator<T, Void> {
    private static final long serialVersionUID = 1L;

    /** The accumulator that takes every instance's {@link NodeCounter}s to the client. */
    static final String COUNTERS = "spaf-records";

    private final Run run;
    private final Stage stage;
    private transient StageExecutor executor;
    private transient Linger linger;

    StageOperator(Run run, Stage stage) {
        this.run = run;
        this.stage = stage;
    }

    static OutputTag<Splice> tagOf(SinkNode sink) {
        return new OutputTag<>("sink " + sink.name(), WireType.SPLICE);
    }

    static OutputTag<Packet> tagOf(Exchange exchange) {
        return new OutputTag<>("exchange " + exchange.id(), WireType.PACKET);
    }

    @Override
    public void open() throws Exception {
        super.open();
        Map<Integer, OutputTag<Packet>> exchanges =
                stage.outputs().stream().collect(Collectors.toMap(Exchange::id, StageOperator::tagOf));
        executor = NoRestart.call(() -> new StageExecutor(
                run,
                stage,
                getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
                (exchange, receiver, bytes) ->
                        output.collect(exchanges.get(exchange.id()), new StreamRecord<>(new Packet(receiver, bytes))),
                this::entranceOf));
        linger = new Linger(getProcessingTimeService(), executor::push);
        ListAccumulator<NodeCounter> counters = new ListAccumulator<>();
        executor.counters().forEach(counters::add);
        getRuntimeContext().addAccumulator(COUNTERS, counters);
    }

    @Override
    public void processElement(StreamRecord<T> element) {
        if (element.getValue() instanceof Splice source) {
            source.connect(record -> {
                executor.accept(record);
                linger.start();
            });
        } else {
            NoRestart.run(() -> executor.receive(((Packet) element.getValue()).bytes()));
            linger.start();
        }
    }

    /** Flink calls this from the head of a chain to its tail, so the sinks flush after it and before the barrier. */
    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        NoRestart.run(executor::flush);
    }

    @Override
    public void finish() {
        NoRestart.run(executor::flush);
    }

    @Override
    public void close() throws Exception {
        try {
            if (executor != null) {
                NoRestart.run(executor::close);
            }
        } finally {
            super.close();
        }
    }

    /** Flink opens a chain from its tail, so the sink is ready. */
    private Consumer<Envelope> entranceOf(SinkNode sink) {
        return Splice.through(splice -> output.collect(tagOf(sink), new StreamRecord<>(splice)));
    }
}
