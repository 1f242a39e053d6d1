package io.spaf.samza;

import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Host;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.stage.StageExecutor;
import io.spaf.runtime.state.StateStore;
import org.apache.samza.system.OutgoingMessageEnvelope;
import org.apache.samza.task.MessageCollector;

/** A stage's executor, with its packets and markers going out through a task's collector. */
final class StageInstance implements AutoCloseable {
    private final Stage stage;
    private final int index;
    private final Streams streams;
    private final MessageCollector collector;
    private final Checkpoints checkpoints;
    private final StageExecutor executor;
    private long lastPush = System.nanoTime();

    StageInstance(
            Run run, Stage stage, int index, Streams streams, MessageCollector collector, Checkpoints checkpoints) {
        this.stage = stage;
        this.index = index;
        this.streams = streams;
        this.collector = collector;
        this.checkpoints = checkpoints;
        Host host = Host.of(this::send);
        executor = new StageExecutor(
                run, stage, index, checkpoints.resumable() ? host : host.withState(StateStore.FORGETFUL));
    }

    Stage stage() {
        return stage;
    }

    int index() {
        return index;
    }

    StageExecutor executor() {
        return executor;
    }

    /** Sends on what the records so far have made, unless more are on their way and may still join them. */
    void push(boolean moreToCome) {
        if (!moreToCome || System.nanoTime() - lastPush >= StageExecutor.LINGER.toNanos()) {
            executor.push();
            lastPush = System.nanoTime();
        }
    }

    /** Drains, flushes the sinks, and sends the checkpoint's marker after the packets. */
    void checkpoint(long number) {
        executor.flush();
        executor.saveState();
        checkpoints.passed(stage, index, number);
        for (Exchange exchange : stage.outputs()) {
            Marker marker = new Marker(new Marker.Sender(exchange.id(), index), number);
            for (int receiver = 0; receiver < exchange.receivers(); receiver++) {
                send(exchange, receiver, marker);
            }
        }
    }

    @Override
    public void close() {
        executor.close();
    }

    private void send(Exchange exchange, int receiver, Object message) {
        collector.send(new OutgoingMessageEnvelope(streams.of(exchange), receiver, null, message));
    }
}
