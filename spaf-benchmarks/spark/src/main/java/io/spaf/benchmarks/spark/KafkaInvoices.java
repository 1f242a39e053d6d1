package io.spaf.benchmarks.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.spaf.benchmarks.work.Invoice;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.spark.TaskContext;
import org.apache.spark.streaming.api.java.JavaInputDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.streaming.kafka010.CanCommitOffsets;
import org.apache.spark.streaming.kafka010.ConsumerStrategies;
import org.apache.spark.streaming.kafka010.HasOffsetRanges;
import org.apache.spark.streaming.kafka010.KafkaUtils;
import org.apache.spark.streaming.kafka010.LocationStrategies;
import org.apache.spark.streaming.kafka010.OffsetRange;
import org.jspecify.annotations.Nullable;

/** A direct stream that commits a batch's offsets to Kafka once the brokers have acknowledged its output. */
@SuppressWarnings("deprecation") // DStreams are what SPAF runs on.
final class KafkaInvoices {
    private static final ObjectReader ORDERS = new ObjectMapper().readerFor(Order.class);
    private static final ObjectWriter INVOICES = new ObjectMapper().writerFor(Invoice.class);

    /** DStreams have no sink for Kafka. Each partition keeps a producer from batch to batch. */
    private static final Map<Integer, Producer<String, byte[]>> PRODUCERS = new ConcurrentHashMap<>();

    private KafkaInvoices() {}

    static void define(JavaStreamingContext spark, Task task) {
        Map<String, Object> consumer = Map.ofEntries(
                Map.entry("bootstrap.servers", task.kafka()),
                Map.entry("group.id", task.output()),
                Map.entry("auto.offset.reset", "earliest"),
                Map.entry("enable.auto.commit", false),
                Map.entry("key.deserializer", StringDeserializer.class),
                Map.entry("value.deserializer", ByteArrayDeserializer.class));
        JavaInputDStream<ConsumerRecord<String, byte[]>> orders = KafkaUtils.createDirectStream(
                spark,
                LocationStrategies.PreferConsistent(),
                ConsumerStrategies.Subscribe(List.of(task.input()), consumer));
        orders.foreachRDD(batch -> {
            OffsetRange[] offsets = ((HasOffsetRanges) batch.rdd()).offsetRanges();
            batch.foreachPartition(part -> relay(part, task));
            ((CanCommitOffsets) orders.inputDStream()).commitAsync(offsets);
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of a failure.
    private static void relay(Iterator<ConsumerRecord<String, byte[]>> orders, Task task) throws IOException {
        Producer<String, byte[]> producer =
                PRODUCERS.computeIfAbsent(TaskContext.getPartitionId(), unused -> connect(task));
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        while (orders.hasNext()) {
            ConsumerRecord<String, byte[]> order = orders.next();
            byte[] invoice = INVOICES.writeValueAsBytes(
                    ORDERS.<Order>readValue(order.value()).toInvoice());
            producer.send(new ProducerRecord<>(task.output(), order.key(), invoice), (sent, error) -> {
                if (error != null) {
                    failure.set(error);
                }
            });
        }
        producer.flush();
        if (failure.get() != null) {
            throw new IOException("An invoice was not written", failure.get());
        }
    }

    /** It lingers as Kafka 4's producer does, which the other contenders have. */
    private static Producer<String, byte[]> connect(Task task) {
        return new KafkaProducer<>(
                Map.of("bootstrap.servers", task.kafka(), "linger.ms", 5),
                new StringSerializer(),
                new ByteArraySerializer());
    }
}
