package io.spaf.storm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.storm.grouping.Load;
import org.apache.storm.messaging.ConnectionWithStatus;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.IConnectionCallback;
import org.apache.storm.messaging.IContext;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.messaging.netty.BackPressureStatus;
import org.jspecify.annotations.Nullable;

/**
 * Carries serialised tuples between the workers of an embedded cluster. Storm's network listens on all interfaces, and
 * its stand-in for that ends the JVM at the first backpressure.
 */
final class LocalNetwork implements IContext {
    private final Map<Integer, Port> ports = new ConcurrentHashMap<>();

    @Override
    @SuppressWarnings("deprecation") // Deprecated, but abstract.
    public void prepare(Map<String, Object> configuration) {}

    @Override
    public IConnection bind(String topology, int number, IConnectionCallback worker, Supplier<Object> backpressure) {
        Port port = ports.computeIfAbsent(number, Port::new);
        port.bind(worker, backpressure);
        return port;
    }

    @Override
    public IConnection connect(String topology, String host, int number, AtomicBoolean[] fullTasks) {
        Port port = ports.computeIfAbsent(number, Port::new);
        port.connect(fullTasks);
        return port;
    }

    @Override
    public void term() {}

    /** Both ends of all the connections to one worker. */
    private static final class Port extends ConnectionWithStatus {
        private final int number;
        private final List<AtomicBoolean[]> senders = new ArrayList<>();
        private Supplier<Object> backpressure = () -> new BackPressureStatus("", List.of(), List.of());
        private volatile @Nullable IConnectionCallback worker;

        Port(int number) {
            this.number = number;
        }

        synchronized void bind(IConnectionCallback to, Supplier<Object> itsBackpressure) {
            backpressure = itsBackpressure;
            worker = to;
            tellSenders();
        }

        synchronized void connect(AtomicBoolean[] fullTasks) {
            senders.add(fullTasks);
            tellSenders();
        }

        /** A worker starts its tasks only once all of its connections are ready. */
        @Override
        public Status status() {
            return worker == null ? Status.Connecting : Status.Ready;
        }

        @Override
        public void send(Iterator<TaskMessage> messages) {
            List<TaskMessage> batch = new ArrayList<>();
            messages.forEachRemaining(batch::add);
            Objects.requireNonNull(worker).recv(batch);
        }

        /** Several threads report, so the status that one of them brings may be out of date already. */
        @Override
        public void sendBackPressureStatus(BackPressureStatus reported) {
            tellSenders();
        }

        @Override
        public void sendLoadMetrics(Map<Integer, Double> loads) {}

        @Override
        public Map<Integer, Load> getLoad(Collection<Integer> tasks) {
            return Map.of();
        }

        @Override
        public int getPort() {
            return number;
        }

        @Override
        public void close() {}

        private synchronized void tellSenders() {
            BackPressureStatus status = (BackPressureStatus) backpressure.get();
            for (AtomicBoolean[] fullTasks : senders) {
                status.bpTasks.forEach(task -> fullTasks[task].set(true));
                status.nonBpTasks.forEach(task -> fullTasks[task].set(false));
            }
        }
    }
}
