package io.spaf.runtime.stage;

import io.spaf.api.Collector;
import io.spaf.api.Counter;
import io.spaf.api.Edge;
import io.spaf.api.Headers;
import io.spaf.api.Node;
import io.spaf.api.Node.ProcessorNode;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.Routing;
import io.spaf.api.SpafException;
import io.spaf.api.State;
import io.spaf.api.Timer;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.state.BroadcastState;
import io.spaf.runtime.state.Handles;
import io.spaf.runtime.state.KeyedState;
import io.spaf.spi.Message;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One instance of a processor, and the context that it sees. */
final class ProcessorStep implements ProcessorContext {
    private static final int TIMER = -1;

    final Processor<@Nullable Object, @Nullable Object, @Nullable Object, @Nullable Object> processor;
    final Receiver next;

    private final Node node;
    private final Scope scope;
    private final Cursor cursor;
    private final Map<String, Receiver> outputs;
    private final BroadcastState preloadedState;
    private final boolean head;
    private final boolean byKey;
    private final String timerOrigin;
    private int parent;

    /** The record as it came in, kept only while the processor has changed its time or headers. */
    private @Nullable Message<?, ?> original;

    /**
     * @param processor this instance's own
     * @param outputs where each output that has children leads
     */
    @SuppressWarnings("unchecked") // A wrong type shows as a ClassCastException in process, which names the node.
    ProcessorStep(Node node, Processor<?, ?, ?, ?> processor, Scope scope, Map<String, Receiver> outputs) {
        this.node = node;
        this.processor = (Processor<@Nullable Object, @Nullable Object, @Nullable Object, @Nullable Object>) processor;
        this.preloadedState = new BroadcastState(scope.state().journal);
        this.scope = scope;
        this.cursor = scope.cursor();
        this.outputs = outputs;
        this.next = outputs.getOrDefault(Edge.MAIN, (key, value) -> {
            throw new SpafException("Only its side outputs lead anywhere, so this record would be lost.");
        });
        this.head = scope.stage().head().name().equals(node.name());
        this.byKey = head && scope.stage().keyed();
        this.timerOrigin = "a timer of '" + node.name() + "'";
    }

    void init() {
        Failures.run(node(), "starting", () -> processor.init(this));
    }

    void close() {
        Failures.run(node(), "closing", processor::close);
    }

    /** The number that {@link #enter} takes for a parent. */
    int indexOf(String sender) {
        return node.inputs().stream().map(Edge::from).toList().indexOf(sender);
    }

    /** Called before each {@code process}. It seldom writes, as other cores may be reading this cache line. */
    void enter(int sender) {
        if (parent != sender) {
            parent = sender;
        }
    }

    RuntimeException blame(Throwable cause) {
        return cursor.blame(node(), cause);
    }

    /** Called after each {@code process}, so that the parent and its other children see the record as it was. */
    void leave() {
        if (original != null) {
            cursor.timestamp = original.timestamp();
            cursor.headers = original.headers();
            original = null;
        }
    }

    /** What an event-time timer emits has the timer's time. */
    @SuppressWarnings("NullAway") // It does not see that the processor's type arguments are nullable.
    void fire(@Nullable Object key, Timer timer, long floor) {
        long time = timer.time().toEpochMilli();
        boolean timed = timer.domain() == Timer.Domain.EVENT_TIME && time != Envelope.END;
        Message<?, ?> message = new Message<>(key, null, timed ? time : Message.NO_TIMESTAMP, Headers.NONE);
        cursor.begin(new Envelope(message, timerOrigin, -1, Envelope.DAWN), floor);
        enter(TIMER);
        try {
            processor.onTimer(key, timer, next);
        } catch (Exception | Error e) {
            throw blame(e);
        }
        leave();
        cursor.end();
    }

    @Override
    public String node() {
        return node.name();
    }

    @Override
    public int instance() {
        return scope.instance();
    }

    @Override
    public int parallelism() {
        return scope.stage().parallelism();
    }

    @Override
    public String parent() {
        cursor.requireRecord();
        return parent == TIMER ? node() : node.inputs().get(parent).from();
    }

    @Override
    public Optional<Instant> timestamp() {
        cursor.requireRecord();
        return cursor.timestamp == Message.NO_TIMESTAMP
                ? Optional.empty()
                : Optional.of(Instant.ofEpochMilli(cursor.timestamp));
    }

    @Override
    public Headers headers() {
        cursor.requireRecord();
        return cursor.headers;
    }

    @Override
    public void setTimestamp(Instant timestamp) {
        keepOriginal();
        cursor.timestamp = timestamp.toEpochMilli();
    }

    @Override
    public void setHeaders(Headers headers) {
        keepOriginal();
        cursor.headers = Objects.requireNonNull(headers, "Use Headers.NONE for no headers");
    }

    @Override
    public <K, V> Collector<K, V> sideOutput(String name) {
        Receiver receiver = name.equals(Edge.MAIN) ? null : outputs.get(name);
        if (receiver == null) {
            throw new SpafException("It has no side output '" + name + "'. Add one with Topology.addSideOutput.");
        }
        return receiver::collect;
    }

    @Override
    public Instant now() {
        return scope.host().clock().instant();
    }

    @Override
    public Instant watermark() {
        cursor.requireRecord();
        return Instant.ofEpochMilli(
                Math.max(cursor.watermark, head ? scope.state().watermark() : cursor.floor));
    }

    @Override
    public Counter counter(String name) {
        return scope.meters().counter(node(), name);
    }

    @Override
    public State state() {
        return new Handles(keyed());
    }

    @Override
    public void setTimer(Timer timer) {
        String timeless = scope.stage().timeless();
        if (timeless != null && timer.domain() == Timer.Domain.EVENT_TIME) {
            // No record is to blame, so this must stop the job whatever its error policy.
            throw cursor.fail(
                    Failures.during(
                            node(),
                            "setting a timer",
                            new SpafException(
                                    "It would never fire, as the endless source '" + timeless
                                            + "' does not say how far out of order its records may be. Give it an EventTime with a disorder.")));
        }
        if (node instanceof ProcessorNode) {
            keyed().countTimer();
        }
        keyed().setTimer(timer);
    }

    @Override
    public void cancelTimer(Timer timer) {
        keyed().cancelTimer(timer);
    }

    /** State that comes from preloads alone is made again at each start, so it is not saved. */
    @Override
    public <K, V> State.MapState<K, V> broadcastState(String name) {
        List<String> senders = node.inputs().stream()
                .filter(edge -> edge.routing() == Routing.BROADCAST)
                .map(Edge::from)
                .toList();
        if (senders.isEmpty()) {
            throw new SpafException("Broadcast state needs a broadcast input. Add one with Topology.broadcast.");
        }
        boolean saved = head && scope.stage().hearsBroadcast();
        if (saved && scope.host().state() == null) {
            throw new SpafException("This engine has no place for broadcast state with its present settings.");
        }
        return (saved ? scope.state().broadcast : preloadedState).map(name, () -> senders.contains(parent()));
    }

    private KeyedState keyed() {
        if (!byKey) {
            throw new SpafException("State and timers need an input by key. Use Topology.byKey, or group the flow.");
        }
        return scope.state().keyed;
    }

    private void keepOriginal() {
        if (original == null) {
            original = cursor.wrap(null, null).message();
        }
    }
}
