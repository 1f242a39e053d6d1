package io.spaf.benchmarks.driver;

import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Workload;
import io.spaf.conformance.broker.RabbitBroker;
import io.spaf.conformance.broker.RabbitChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** Queues of a throwaway broker. A trial uses its input up. */
final class RabbitVenue implements Venue, AutoCloseable {
    private final RabbitBroker broker = RabbitBroker.start();
    private final Map<String, RabbitChannel> outputs = new HashMap<>();
    private String lastInput = "";

    int port() {
        return broker.port();
    }

    @Override
    public String input(Workload workload, long records) {
        RabbitChannel queue = broker.channel("bench");
        queue.send(LongStream.range(0, records)
                .mapToObj(id -> Order.of(id, records / 2).toJson())
                .toList());
        lastInput = queue.queue();
        return lastInput;
    }

    @Override
    public String output() {
        RabbitChannel queue = broker.channel("bench");
        outputs.put(queue.queue(), queue);
        return queue.queue();
    }

    @Override
    public long count(String output) {
        return Objects.requireNonNull(outputs.get(output)).waiting();
    }

    @Override
    public Digest.Total take(String output) {
        Digest digest = new Digest();
        Objects.requireNonNull(outputs.remove(output)).received().forEach(digest::add);
        broker.call(channel -> channel.queueDelete(lastInput));
        return digest.total();
    }

    @Override
    public void close() {
        broker.close();
    }
}
