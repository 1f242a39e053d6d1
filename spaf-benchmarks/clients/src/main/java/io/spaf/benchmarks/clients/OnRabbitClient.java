package io.spaf.benchmarks.clients;

import static java.util.Collections.nCopies;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.MessageProperties;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;

/** A bare loop for each instance: publishes persistently, waits for a batch's confirms, and acknowledges the batch. */
public final class OnRabbitClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PREFETCH = 10_000;
    private static final int BATCH = 2_000;

    private OnRabbitClient() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, task -> {
            Callable<Task> loop = () -> relay(task);
            for (Future<Task> ended : Executors.newCachedThreadPool().invokeAll(nCopies(Task.PARALLELISM, loop))) {
                ended.get();
            }
        });
    }

    private static Task relay(Task task) throws Exception {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(task.rabbitPort());
        Channel in = factory.newConnection().createChannel();
        Channel out = factory.newConnection().createChannel();
        BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
        out.confirmSelect();
        in.basicQos(PREFETCH);
        in.basicConsume(task.input(), (consumer, delivery) -> deliveries.add(delivery), consumer -> {});
        for (long relayed = 1; ; relayed++) {
            Delivery delivery = deliveries.take();
            Order order = JSON.readValue(delivery.getBody(), Order.class);
            out.basicPublish(
                    "",
                    task.output(),
                    true,
                    MessageProperties.MINIMAL_PERSISTENT_BASIC,
                    JSON.writeValueAsBytes(order.toInvoice()));
            if (relayed % BATCH == 0) {
                out.waitForConfirmsOrDie();
                in.basicAck(delivery.getEnvelope().getDeliveryTag(), true);
            }
        }
    }
}
