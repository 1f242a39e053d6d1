package io.spaf.benchmarks.beam;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import java.io.IOException;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The job on {@code KafkaIO}. One step parses, converts and writes, so orders and invoices need no coder. */
final class Connected extends DoFn<KV<String, byte[]>, KV<String, byte[]>> {
    private static final long serialVersionUID = 1L;
    private static final ObjectMapper JSON = new ObjectMapper();

    static void invoices(Pipeline pipeline, Task task) {
        pipeline.apply(KafkaIO.<String, byte[]>read()
                        .withBootstrapServers(task.kafka())
                        .withTopic(task.input())
                        .withKeyDeserializer(StringDeserializer.class)
                        .withValueDeserializer(ByteArrayDeserializer.class)
                        .withConsumerConfigUpdates(Map.of("auto.offset.reset", "earliest", "group.id", task.output()))
                        .commitOffsetsInFinalize()
                        .withoutMetadata())
                .apply(ParDo.of(new Connected()))
                .apply(KafkaIO.<String, byte[]>write()
                        .withBootstrapServers(task.kafka())
                        .withTopic(task.output())
                        .withKeySerializer(StringSerializer.class)
                        .withValueSerializer(ByteArraySerializer.class));
    }

    @ProcessElement
    public void invoice(@Element KV<String, byte[]> record, OutputReceiver<KV<String, byte[]>> out) throws IOException {
        Order order = JSON.readValue(record.getValue(), Order.class);
        out.output(KV.of(record.getKey(), JSON.writeValueAsBytes(order.toInvoice())));
    }
}
