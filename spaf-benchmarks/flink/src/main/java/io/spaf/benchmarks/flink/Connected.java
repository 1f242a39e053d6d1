package io.spaf.benchmarks.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Invoice;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.core.fs.Path;
import org.apache.flink.formats.csv.CsvReaderFormat;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.formats.json.JsonSerializationSchema;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** The jobs on Flink's own connectors and formats. */
record Connected(StreamExecutionEnvironment flink, Task task) {
    void invoices() {
        orders(WatermarkStrategy.noWatermarks())
                .map(Order::toInvoice)
                .sinkTo(toKafka(
                        (Invoice invoice) -> Long.toString(invoice.customer()).getBytes(UTF_8),
                        new JsonSerializationSchema<>()));
    }

    void sums() {
        DataStream<Tuple2<Long, Long>> cents = orders(WatermarkStrategy.<Order>forMonotonousTimestamps()
                        .withTimestampAssigner((order, unused) -> order.millis()))
                .map(order -> Tuple2.of(order.customer(), order.amount()))
                .returns(Types.TUPLE(Types.LONG, Types.LONG));
        Sums.of(cents, TumblingEventTimeWindows.of(Events.WINDOW))
                .sinkTo(toKafka(
                        (String line) -> line.substring(0, line.indexOf(' ')).getBytes(UTF_8),
                        new SimpleStringSchema()));
    }

    /** Rows are written by concatenation, which is quicker than a CSV writer and quotes nothing. */
    void files() {
        CsvReaderFormat<Order> format =
                CsvReaderFormat.forSchema(CsvSchema.emptySchema().withHeader(), TypeInformation.of(Order.class));
        flink.fromSource(
                        FileSource.forRecordStreamFormat(format, new Path(task.input()))
                                .build(),
                        WatermarkStrategy.noWatermarks(),
                        "Orders")
                .map(order -> order.toInvoice().toCsv())
                .sinkTo(FileSink.forRowFormat(new Path(task.output()), new SimpleStringEncoder<String>())
                        .build());
    }

    private DataStream<Order> orders(WatermarkStrategy<Order> time) {
        KafkaSource<Order> source = KafkaSource.<Order>builder()
                .setBootstrapServers(task.kafka())
                .setTopics(task.input())
                .setGroupId(task.output())
                .setValueOnlyDeserializer(new JsonDeserializationSchema<>(Order.class))
                .build();
        return flink.fromSource(source, time, "Orders");
    }

    private <T> KafkaSink<T> toKafka(SerializationSchema<T> keys, SerializationSchema<T> values) {
        return KafkaSink.<T>builder()
                .setBootstrapServers(task.kafka())
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                .setRecordSerializer(KafkaRecordSerializationSchema.<T>builder()
                        .setTopic(task.output())
                        .setKeySerializationSchema(keys)
                        .setValueSerializationSchema(values)
                        .build())
                .build();
    }
}
