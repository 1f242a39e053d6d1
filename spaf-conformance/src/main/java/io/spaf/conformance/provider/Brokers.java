package io.spaf.conformance.provider;

import io.spaf.conformance.broker.Broker;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.broker.RabbitBroker;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The brokers that the tests of a suite share. Each starts when it is first asked for. */
public final class Brokers {
    private static final Map<Class<?>, Broker> RUNNING = new HashMap<>();

    private Brokers() {}

    public static KafkaBroker kafka() {
        return get(KafkaBroker.class, KafkaBroker::start);
    }

    public static RabbitBroker rabbit() {
        return get(RabbitBroker.class, RabbitBroker::start);
    }

    static synchronized void stopAll() {
        RUNNING.values().forEach(Broker::close);
        RUNNING.clear();
    }

    private static synchronized <B extends Broker> B get(Class<B> type, Supplier<B> start) {
        return type.cast(RUNNING.computeIfAbsent(type, unused -> start.get()));
    }
}
