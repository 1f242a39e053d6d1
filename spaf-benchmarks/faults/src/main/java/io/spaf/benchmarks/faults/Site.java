package io.spaf.benchmarks.faults;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.broker.Broker;
import io.spaf.conformance.broker.Cable;
import io.spaf.conformance.broker.Channel;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.broker.KafkaChannel;
import io.spaf.conformance.broker.Ports;
import io.spaf.conformance.broker.RabbitBroker;
import io.spaf.conformance.broker.RabbitChannel;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** A broker that the job reaches only through a cable. The trial itself has a direct line. */
record Site(Broker broker, Cable cable, Function<String, Topic> topics) implements AutoCloseable {

    /** The brokers that a site can have. */
    enum Kind {
        KAFKA,
        RABBITMQ;

        Site start() throws IOException {
            return this == KAFKA ? kafka() : rabbit();
        }

        @Override
        public String toString() {
            return this == KAFKA ? "Kafka" : "RabbitMQ";
        }
    }

    /**
     * A topic or a queue.
     *
     * @param route the settings that lead through the cable
     * @param arrivals gives each value once
     */
    record Topic(Channel channel, Map<String, ?> route, Supplier<List<String>> arrivals) {
        Config asSource() {
            return ConfigFactory.parseMap(route).withFallback(channel.source());
        }

        Config asSink() {
            return ConfigFactory.parseMap(route).withFallback(channel.sink());
        }
    }

    Topic create(String name) {
        return topics.apply(name);
    }

    /**
     * A job would empty a queue as fast as the trial can fill it. A topic is better filled a little at a time, or the
     * job would fetch enough to work through several faults' places while the broker is down.
     */
    boolean mustBeFilledFirst() {
        return broker instanceof RabbitBroker;
    }

    @Override
    public void close() throws IOException {
        try (broker) {
            cable.close();
        }
    }

    /** Kafka tells its clients where to connect, so it must name the cable. Port 0 stands for a listener's own. */
    private static Site kafka() throws IOException {
        int port = Ports.free();
        String address = Ports.LOOPBACK + ":" + port;
        KafkaBroker broker = KafkaBroker.start(
                Map.of("advertised.listeners", "CLIENT://" + address + ",INTERNAL://" + Ports.LOOPBACK + ":0"));
        Cable cable =
                new Cable(port, URI.create("//" + broker.bootstrapServers()).getPort());
        return new Site(broker, cable, name -> {
            KafkaChannel channel = broker.channel(name);
            return new Topic(channel, Map.of("bootstrap-servers", address), channel::take);
        });
    }

    private static Site rabbit() throws IOException {
        if (!RabbitBroker.startsReal()) {
            throw new IOException("Install the package rabbitmq-server. Its stand-in forgets messages at a restart.");
        }
        RabbitBroker broker = RabbitBroker.start();
        Cable cable = new Cable(broker.port());
        return new Site(broker, cable, name -> {
            RabbitChannel channel = broker.channel(name);
            return new Topic(channel, Map.of("port", cable.port()), channel::take);
        });
    }
}
