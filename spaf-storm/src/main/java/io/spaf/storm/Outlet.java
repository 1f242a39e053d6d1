package io.spaf.storm;

import io.spaf.runtime.exchange.Transport;
import io.spaf.runtime.plan.Exchange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Values;

/** Sends one task's packets straight to the tasks that they are addressed to, and counts them for its markers. */
final class Outlet implements Transport {
    private final Emitter emitter;
    private final Map<String, List<Integer>> receivers = new HashMap<>();
    private final Map<Integer, Long> sent = new HashMap<>();

    Outlet(TopologyContext context, Emitter emitter) {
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
        String stream = streamOf(exchange);
        int task = Objects.requireNonNull(receivers.get(stream)).get(receiver);
        sent.merge(task, 1L, Long::sum);
        emitter.emitDirect(task, stream, new Values((Object) packet));
    }

    /** The marker for all that has been sent so far. */
    Values marker(boolean last, Map<Integer, Long> origins) {
        return new Marker(sent, last, origins).values();
    }

    /** What the collectors of spouts and bolts have in common. */
    @FunctionalInterface
    interface Emitter {
        void emitDirect(int task, String stream, List<Object> values);
    }
}
