package io.spaf.runtime.stage;

import io.spaf.api.Node.SinkNode;
import io.spaf.api.Routing;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.exchange.PacketReader;
import io.spaf.runtime.exchange.Transport;
import io.spaf.runtime.metrics.EngineMeters;
import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Preload;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.state.KeyedState;
import io.spaf.runtime.state.NodeState;
import io.spaf.runtime.state.StateStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one instance of a stage.
 *
 * <p>Its provider calls {@link #push} within {@link #LINGER} of giving it anything, and every {@link #TICK} if the stage
 * {@linkplain Stage#needsTicks needs that}. At a checkpoint it calls {@link #flush}, then {@link #saveState}, and only then
 * lets a source commit. Watermarks travel within the records and packets. A node's error comes out of any method as a
 * {@link io.spaf.api.JobFailedException}, after which only {@link #close} is of use.
 */
public final class StageExecutor implements AutoCloseable {
    /** How long a record may wait for others to share its packet or its write. */
    public static final Duration LINGER = Duration.ofMillis(5);

    /** How long a processing-time timer or the answer to a look-up may wait while no records come. */
    public static final Duration TICK = Duration.ofMillis(50);

    private final Run run;
    private final Scope scope;
    private final StageMeters meters = new StageMeters();
    private final Cursor cursor = new Cursor(meters);
    private final Resources resources = new Resources();
    private final List<SinkRunner> sinks = new ArrayList<>();
    private final Wiring wiring;
    private final StageTime time;
    private final SenderTimes senders;
    private final Gateway head;
    private final Map<Integer, Inlet> inlets = new HashMap<>();
    private final PacketReader packets = new PacketReader();
    private boolean preloaded;
    private long pushedAt = System.nanoTime();

    /** For a stage without state. */
    public StageExecutor(Run run, Stage stage, int instance, Transport transport) {
        this(run, stage, instance, Host.of(transport));
    }

    /** Loads the stage's state, opens its sinks and initialises its processors. */
    public StageExecutor(Run run, Stage stage, int instance, Host host) {
        this.run = run;
        this.scope = new Scope(stage, instance, host, cursor, new NodeState(host.clock()), meters);
        try {
            withStore(
                    "loading its state",
                    store -> scope.state().load(store, stage.keyed(), instance, stage.parallelism()));
            wiring = new Wiring(scope, host.sinks() == null ? this::openSink : host.sinks());
            for (ProcessorStep step : wiring.steps) {
                step.init();
                resources.add(step::close);
            }
        } catch (RuntimeException e) {
            throw resources.closeAfter(e);
        }
        time = new StageTime(scope, wiring);
        senders = new SenderTimes(stage.inputs());
        head = Gateway.to(wiring.head());
        stage.inputs().forEach(this::addInlet);
        stage.preloads().forEach(preload -> addInlet(preload.exchange()));
    }

    /** Takes a record or a time mark of the stage's source. */
    public void accept(Envelope record) {
        if (!preloaded) {
            preload();
        }
        // A call on the envelope in the rare branch would not be inlined, and every envelope would be allocated.
        boolean idle = record.isIdleMark();
        Object value = record.value();
        if (!record.isTimeMark()) {
            cursor.begin(record, time.floor);
            head.collect(record.key(), value);
            cursor.end();
        } else if (value instanceof Notice notice) {
            heed(notice);
        } else {
            boolean wakes = time.isIdle() && !idle;
            time.advance(record.watermark(), idle);
            if (wakes) {
                // Time goes on without this instance until the others hear, and its reader may now be busy for long.
                push();
            }
        }
    }

    /** Takes a packet from any of the stage's inputs. */
    public void receive(byte[] packet) {
        receive(packet, null);
    }

    /** As {@link #receive(byte[])}, for a packet whose large value may have come apart from it. */
    public void receive(byte[] packet, byte @Nullable [] end) {
        preload();
        int exchange = packets.open(packet, end);
        Inlet inlet = inlets.get(exchange);
        if (inlet == null) {
            throw new IllegalArgumentException("Exchange " + exchange + " does not lead to "
                    + scope.stage().name());
        }
        while (packets.hasNext()) {
            Envelope record = inlet.decode(packets);
            if (record.isTimeMark()) {
                Envelope all = senders.update(exchange, packets.sender(), record);
                time.advance(all.watermark(), all.isIdleMark());
            } else {
                cursor.begin(record, time.floor);
                inlet.deliver(record);
                cursor.end();
            }
        }
    }

    /** Says that all input has ended, for an engine that knows so without every source's last time mark. */
    public void endInput() {
        accept(Envelope.timeMark(Envelope.END, false));
    }

    /** Fires the timers that are due, sends every open packet, and starts the sinks' writes without waiting for those. */
    public void push() {
        drain(false);
        sinks.forEach(SinkRunner::push);
        pushedAt = System.nanoTime();
    }

    /** For use while more records are coming: pushes if {@link #LINGER} has passed since the last push. */
    public void pushIfDue() {
        if (System.nanoTime() - pushedAt >= LINGER.toNanos()) {
            push();
        }
    }

    /** Sends on all that look-ups, combiners and packets hold, and returns once all that reached the sinks is safe. */
    public void flush() {
        drain(true);
        wiring.settlements.forEach(Runnable::run);
        sinks.forEach(SinkRunner::flush);
    }

    /** Writes to the host's store what has changed since the last call. Call it straight after {@link #flush}. */
    public void saveState() {
        cursor.check();
        withStore("saving its state", scope.state()::save);
    }

    /** The live counts of this instance's nodes. */
    public StageMeters meters() {
        return meters;
    }

    /** Shows this instance's metrics among the engine's own. A processor's counter may follow later, on the stage's thread. */
    public void publish(EngineMeters engine) {
        meters.publish(scope.stage(), engine);
    }

    /** The state of the stage's first node, for tests to look into between records. */
    public KeyedState keyedState() {
        return scope.state().keyed;
    }

    /** Closes the processors and sinks, without flushing. A second call does nothing. */
    @Override
    public void close() {
        resources.close();
    }

    private void heed(Notice notice) {
        String source = scope.stage().head().name();
        if (notice instanceof Notice.Rejection rejection) {
            wiring.guardOf(source).reject(rejection.record(), rejection.step(), rejection.cause());
        } else if (notice instanceof Notice.Lag lag) {
            meters.of(source).lag = lag.records();
        }
    }

    private void drain(boolean all) {
        cursor.check();
        preload();
        time.catchUp();
        wiring.lookups.forEach(lookup -> lookup.drain(all));
        Envelope mark = time.outgoing();
        wiring.outlets.forEach(outlet -> outlet.drain(mark, all));
    }

    /** Waits for the first call that may emit, since some engines take no output while an instance opens. */
    private void preload() {
        if (!preloaded) {
            preloaded = true;
            for (Preload preload : scope.stage().preloads()) {
                // Every instance meets the same bad records.
                Consumer<Envelope> deadLetters = scope.instance() == 0 ? wiring.deadLetters : letter -> {};
                InlineRunner.run(run, preload.plan(), deadLetters, (exchange, receiver, packet) -> {
                    if (receiver == scope.instance()) {
                        receive(packet);
                    }
                });
            }
        }
    }

    private Consumer<Envelope> openSink(SinkNode sink) {
        SinkRunner runner = new SinkRunner(
                sink, run.contextOf(sink, scope.instance(), scope.stage().parallelism()));
        resources.add(runner::close);
        sinks.add(runner);
        return runner::write;
    }

    private void withStore(String doing, StoreAction action) {
        StateStore store = scope.host().state();
        if (store != null && scope.stage().hasState()) {
            Failures.run(scope.stage().head().name(), doing, () -> action.run(store));
        }
    }

    private void addInlet(Exchange exchange) {
        boolean keyed = scope.stage().keyed() && exchange.edge().routing() == Routing.BY_KEY;
        inlets.put(
                exchange.id(),
                new Inlet(exchange.edge().to(), wiring.entrance(exchange.edge()), keyed ? keyedState() : null));
    }

    @FunctionalInterface
    private interface StoreAction {
        void run(StateStore store) throws Exception;
    }

    /** @param state null unless the records come by key */
    private record Inlet(
            String node, Receiver receiver, @Nullable KeyedState state) {
        Envelope decode(PacketReader packets) {
            try {
                return packets.next();
            } catch (RuntimeException e) {
                throw Failures.during(node, "decoding a record from its parent", e);
            }
        }

        void deliver(Envelope record) {
            if (state != null) {
                state.select(record.key());
            }
            receiver.collect(record.key(), record.value());
            if (state != null) {
                state.release();
            }
        }
    }
}
