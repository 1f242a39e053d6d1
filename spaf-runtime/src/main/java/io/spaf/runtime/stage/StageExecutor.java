package io.spaf.runtime.stage;

import io.spaf.api.Node.SinkNode;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.exchange.Outbox;
import io.spaf.runtime.exchange.PacketReader;
import io.spaf.runtime.exchange.Transport;
import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Preload;
import io.spaf.runtime.plan.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs one instance of a stage.
 *
 * <p>Its provider calls {@link #push} within {@link #LINGER} of giving it a record, and {@link #flush} before it lets
 * any source commit. A node's error comes out of any method as a {@link io.spaf.api.JobFailedException}, after which
 * only {@link #close} is of use.
 */
public final class StageExecutor implements AutoCloseable {
    /** How long a record may wait for others to share its packet or its write. */
    public static final Duration LINGER = Duration.ofMillis(5);

    private final Run run;
    private final Stage stage;
    private final Cursor cursor = new Cursor();
    private final Resources resources = new Resources();
    private final List<SinkRunner> sinks = new ArrayList<>();
    private final Wiring wiring;
    private final Receiver head;
    private final Map<Integer, Inlet> inlets = new HashMap<>();
    private final PacketReader packets = new PacketReader();
    private boolean preloaded;
    private long pushedAt = System.nanoTime();

    /** Opens the stage's sinks and initialises its processors. */
    public StageExecutor(Run run, Stage stage, int instance, Transport transport) {
        this(run, stage, instance, transport, null);
    }

    /** For an engine that runs the sinks itself: {@code engineSinks} gives what takes each sink's records. */
    public StageExecutor(
            Run run,
            Stage stage,
            int instance,
            Transport transport,
            @Nullable Function<SinkNode, Consumer<Envelope>> engineSinks) {
        this.run = run;
        this.stage = stage;
        try {
            wiring = new Wiring(stage, instance, cursor, transport, sink -> {
                if (engineSinks != null) {
                    return engineSinks.apply(sink);
                }
                SinkRunner runner = new SinkRunner(sink, run.contextOf(sink, instance, stage.parallelism()));
                resources.add(runner::close);
                sinks.add(runner);
                return runner::write;
            });
            for (ProcessorStep step : wiring.steps) {
                step.init();
                resources.add(step::close);
            }
        } catch (RuntimeException e) {
            throw resources.closeAfter(e);
        }
        head = wiring.head();
        stage.inputs().forEach(this::addInlet);
        stage.preloads().forEach(preload -> addInlet(preload.exchange()));
    }

    /** Takes a record of the stage's source. */
    public void accept(Envelope record) {
        if (!preloaded) {
            preload();
        }
        deliver(record, head);
    }

    /** Takes a packet from any of the stage's inputs. */
    public void receive(byte[] packet) {
        preload();
        int exchange = packets.open(packet);
        Inlet inlet = inlets.get(exchange);
        if (inlet == null) {
            throw new IllegalArgumentException("Exchange " + exchange + " does not lead to " + stage.name());
        }
        while (packets.hasNext()) {
            deliver(inlet.decode(packets), inlet.receiver);
        }
    }

    /** Sends every open packet, and starts the sinks' buffered writes, without waiting for those. */
    public void push() {
        drain();
        sinks.forEach(SinkRunner::push);
        pushedAt = System.nanoTime();
    }

    /** For use while more records are coming: pushes if {@link #LINGER} has passed since the last push. */
    public void pushIfDue() {
        if (System.nanoTime() - pushedAt >= LINGER.toNanos()) {
            push();
        }
    }

    /** Sends every open packet, and returns once all that reached the sinks here is safe. */
    public void flush() {
        drain();
        sinks.forEach(SinkRunner::flush);
    }

    /** The live counts of this instance's nodes. */
    public List<NodeCounter> counters() {
        return List.copyOf(wiring.counters);
    }

    /** Closes the processors and sinks, without flushing. A second call does nothing. */
    @Override
    public void close() {
        resources.close();
    }

    private void deliver(Envelope record, Receiver receiver) {
        cursor.begin(record);
        receiver.collect(record.message().key(), record.message().value());
        cursor.end();
    }

    private void drain() {
        cursor.check();
        preload();
        wiring.outboxes.forEach(Outbox::drain);
    }

    /** Waits for the first call that may emit, since some engines take no output while an instance opens. */
    private void preload() {
        if (!preloaded) {
            preloaded = true;
            for (Preload preload : stage.preloads()) {
                InlineRunner.run(run, preload.plan(), (exchange, receiver, packet) -> receive(packet));
            }
        }
    }

    private void addInlet(Exchange exchange) {
        inlets.put(exchange.id(), new Inlet(exchange.edge().to(), wiring.entrance(exchange.edge())));
    }

    private record Inlet(String node, Receiver receiver) {
        Envelope decode(PacketReader packets) {
            try {
                return packets.next();
            } catch (RuntimeException e) {
                throw Failures.during(node, "decoding a record from its parent", e);
            }
        }
    }
}
