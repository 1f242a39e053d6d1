package io.spaf.benchmarks.samza;

import io.spaf.benchmarks.work.Invoice;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import java.util.List;
import java.util.Map;
import org.apache.samza.application.descriptors.StreamApplicationDescriptor;
import org.apache.samza.operators.KV;
import org.apache.samza.operators.MessageStream;
import org.apache.samza.operators.OutputStream;
import org.apache.samza.serializers.JsonSerdeV2;
import org.apache.samza.serializers.KVSerde;
import org.apache.samza.serializers.Serde;
import org.apache.samza.serializers.StringSerde;
import org.apache.samza.system.SystemStreamMetadata.OffsetType;
import org.apache.samza.system.kafka.descriptors.KafkaSystemDescriptor;

/** The jobs on Samza's own Kafka system and serdes. */
final class Connected {
    private final StreamApplicationDescriptor job;
    private final Task task;
    private final KafkaSystemDescriptor kafka;

    Connected(StreamApplicationDescriptor job, Task task) {
        this.job = job;
        this.task = task;
        kafka = new KafkaSystemDescriptor("kafka")
                .withProducerBootstrapServers(List.of(task.kafka()))
                .withProducerConfigs(Map.of("acks", "all"))
                .withDefaultStreamOffsetDefault(OffsetType.OLDEST);
        job.withDefaultSystem(kafka);
    }

    void invoices() {
        orders().map(order -> KV.of(order.getKey(), order.getValue().toInvoice()))
                .sendTo(output(JsonSerdeV2.of(Invoice.class)));
    }

    /** The topic is partitioned by customer already, so there is no shuffle. */
    void sums() {
        orders().map(new EventClock<KV<String, Order>>(record -> amountOf(record.getValue())))
                .flatMap(new Sums())
                .sendTo(output(new StringSerde()));
    }

    private static KV<Long, Pair> amountOf(Order order) {
        return KV.of(order.customer(), new Pair(order.millis(), order.amount()));
    }

    private MessageStream<KV<String, Order>> orders() {
        return job.getInputStream(
                kafka.getInputDescriptor("in", KVSerde.of(new StringSerde(), JsonSerdeV2.of(Order.class)))
                        .withPhysicalName(task.input()));
    }

    private <V> OutputStream<KV<String, V>> output(Serde<V> values) {
        return job.getOutputStream(kafka.getOutputDescriptor("out", KVSerde.of(new StringSerde(), values))
                .withPhysicalName(task.output()));
    }
}
