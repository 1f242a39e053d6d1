package io.spaf.storm;

import io.spaf.runtime.exchange.Transport;
import io.spaf.runtime.plan.Exchange;
import io.spaf.storm.Marker.Sequel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/** Sends one task's packets straight to the tasks that they are addressed to, and numbers them, for one attempt. */
final class Outlet implements Transport {
    static final Fields FIELDS = new Fields("attempt", "number", "packet", "end");

    private final int attempt;
    private final Emitter emitter;
    private final Map<String, List<Integer>> receivers = new HashMap<>();
    private final Map<Integer, Long> sent = new HashMap<>();
    private int largeValues;

    Outlet(TopologyContext context, int attempt, Emitter emitter) {
        this.attempt = attempt;
        this.emitter = emitter;
        context.getThisTargets()
                .forEach((stream, components) -> receivers.put(
                        stream,
                        components.keySet().stream()
                                .flatMap(component -> context.getComponentTasks(component).stream())
                                .sorted()
                                .toList()));
    }

    static String streamOf(Exchange exchange) {
        return "exchange-" + exchange.id();
    }

    @Override
    public void send(Exchange exchange, int receiver, byte[] packet) {
        emit(exchange, receiver, packet, null);
    }

    /** Within a worker the tuple is passed as it is, so this one copy is all that the value needs. */
    @Override
    public void send(Exchange exchange, int receiver, byte[] start, byte[] end) {
        largeValues++;
        emit(exchange, receiver, start, end.clone());
    }

    /** How many packets have ended in a large value since the last call. */
    int takeLargeValues() {
        int count = largeValues;
        largeValues = 0;
        return count;
    }

    private void emit(Exchange exchange, int receiver, byte[] packet, byte @Nullable [] end) {
        String stream = streamOf(exchange);
        int task = Objects.requireNonNull(receivers.get(stream)).get(receiver);
        long number = sent.merge(task, 1L, Long::sum) - 1;
        emitter.emitDirect(task, stream, new Values(attempt, number, packet, end));
    }

    /** The marker for all that has been sent so far. */
    Values marker(Sequel sequel, Map<Integer, Long> origins) {
        return new Marker(sent, sequel, origins).tuple(attempt);
    }

    /** What the collectors of spouts and bolts have in common. */
    @FunctionalInterface
    interface Emitter {
        void emitDirect(int task, String stream, List<Object> values);
    }
}
