package io.spaf.benchmarks.storm;

import static io.spaf.benchmarks.work.Task.PARALLELISM;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.storm.kafka.bolt.KafkaBolt;
import org.apache.storm.kafka.spout.KafkaSpout;
import org.apache.storm.kafka.spout.KafkaSpoutConfig;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** The job on {@code storm-kafka-client}. One bolt parses, maps and writes the JSON. */
record Connected(TopologyBuilder builder, Task task) {
    private static final ObjectMapper JSON = new ObjectMapper();

    void invoices() {
        builder.setSpout("orders", orders(), PARALLELISM);
        builder.setBolt("invoices", Connected::invoice, PARALLELISM, "key", "message")
                .localOrShuffleGrouping("orders");
        builder.setBolt("out", toKafka(), PARALLELISM).localOrShuffleGrouping("invoices");
    }

    private static void invoice(Tuple in, BasicOutputCollector out) {
        try {
            Order order = JSON.readValue(in.getBinary(1), Order.class);
            out.emit(new Values(in.getBinary(0), JSON.writeValueAsBytes(order.toInvoice())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private KafkaSpout<byte[], byte[]> orders() {
        return new KafkaSpout<>(new KafkaSpoutConfig.Builder<byte[], byte[]>(task.kafka(), task.input())
                .setProp(ConsumerConfig.GROUP_ID_CONFIG, task.output())
                .setProp(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class)
                .setProp(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class)
                .setRecordTranslator(record -> new Values(record.key(), record.value()), new Fields("key", "value"))
                .setProcessingGuarantee(KafkaSpoutConfig.ProcessingGuarantee.AT_LEAST_ONCE)
                .setOffsetCommitPeriodMs(Task.CHECKPOINT_INTERVAL.toMillis())
                .build());
    }

    private KafkaBolt<byte[], byte[]> toKafka() {
        Properties producer = new Properties();
        producer.setProperty(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, task.kafka());
        producer.setProperty(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName());
        producer.setProperty(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName());
        return new KafkaBolt<byte[], byte[]>().withProducerProperties(producer).withTopicSelector(task.output());
    }
}
