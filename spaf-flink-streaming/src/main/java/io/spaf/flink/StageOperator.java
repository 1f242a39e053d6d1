package io.spaf.flink;

import io.spaf.api.Node.SinkNode;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Host;
import io.spaf.runtime.stage.NodeCounter;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.stage.StageExecutor;
import io.spaf.runtime.state.StateStore;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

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
    private transient StateStore state;
    private transient Linger linger;
    private transient @Nullable Backlog backlog;
    private transient int unsent;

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
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        state = stage.hasState() ? new FlinkState(context, this::setCurrentKey) : StateStore.FORGETFUL;
    }

    /** A packet holds many keys, and the runtime takes each in hand itself. */
    @Override
    @SuppressWarnings("rawtypes") // Flink's signature.
    public void setKeyContextElement1(StreamRecord packet) {}

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws.
    public void open() throws Exception {
        super.open();
        backlog = Backlog.of(run);
        Map<Integer, OutputTag<Packet>> exchanges =
                stage.outputs().stream().collect(Collectors.toMap(Exchange::id, StageOperator::tagOf));
        Host host = Host.of(
                        (exchange, receiver, bytes) -> send(exchanges.get(exchange.id()), new Packet(receiver, bytes)))
                .withSinks(this::entranceOf)
                .withState(state);
        int instance = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        executor = NoRestart.call(() -> new StageExecutor(run, stage, instance, host));
        if (stage.needsTicks()) {
            long tick = StageExecutor.TICK.toMillis();
            getProcessingTimeService().scheduleWithFixedDelay(time -> NoRestart.run(executor::push), tick, tick);
        }
        linger = new Linger(getProcessingTimeService(), executor::push);
        ListAccumulator<NodeCounter> counters = new ListAccumulator<>();
        executor.counters().forEach(counters::add);
        getRuntimeContext().addAccumulator(COUNTERS, counters);
    }

    @Override
    public void processElement(StreamRecord<T> element) {
        if (element.getValue() instanceof Splice source && stage.outputs().isEmpty()) {
            // Nothing waits in a packet here, and each sink pushes itself.
            source.connect(executor::accept);
        } else if (element.getValue() instanceof Splice source) {
            source.connect(record -> {
                executor.accept(record);
                if (backlog != null && ++unsent >= backlog.batch()) {
                    unsent = 0;
                    NoRestart.run(executor::push);
                }
                linger.start();
            });
        } else {
            NoRestart.run(() -> executor.receive(((Packet) element.getValue()).bytes()));
            if (backlog != null) {
                // What this packet has led to must count before the packet stops counting.
                NoRestart.run(executor::push);
                backlog.handled();
            }
            linger.start();
        }
    }

    /** Flink calls this from the head of a chain to its tail, so the sinks flush after it and before the barrier. */
    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        NoRestart.run(executor::flush);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        NoRestart.run(executor::saveState);
    }

    /** Flink calls this at the end of input, and not at a stop. */
    @Override
    public void finish() {
        NoRestart.run(executor::endInput);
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

    private void send(@Nullable OutputTag<Packet> exchange, Packet packet) {
        if (backlog != null) {
            backlog.sent();
        }
        output.collect(exchange, new StreamRecord<>(packet));
    }

    /** Flink opens a chain from its tail, so the sink is ready. */
    private Consumer<Envelope> entranceOf(SinkNode sink) {
        return Splice.through(splice -> output.collect(tagOf(sink), new StreamRecord<>(splice)));
    }
}
