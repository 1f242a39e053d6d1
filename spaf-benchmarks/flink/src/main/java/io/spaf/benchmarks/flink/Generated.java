package io.spaf.benchmarks.flink;

import io.spaf.benchmarks.work.Customers;
import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Pictures;
import io.spaf.benchmarks.work.Steps;
import io.spaf.benchmarks.work.Task;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** The jobs on generated records. */
record Generated(StreamExecutionEnvironment flink, Task task) {
    void chain() {
        numbers()
                .map(Steps::generate)
                .map(Steps::trim)
                .map(Steps::upperCase)
                .filter(Steps::keep)
                .map(Steps::replace)
                .map(Steps::substring)
                .sinkTo(new DigestSink());
    }

    void sums(WindowAssigner<Object, TimeWindow> windows) {
        Events events = task.events();
        DataStream<Tuple2<Long, Long>> amounts = numbers()
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forMonotonousTimestamps()
                        .withTimestampAssigner((number, unused) -> events.timeOf(number)))
                .map(number -> Tuple2.of(events.keyOf(number), Events.amountOf(number)))
                .returns(Types.TUPLE(Types.LONG, Types.LONG));
        Sums.of(amounts, windows).sinkTo(new DigestSink());
    }

    void join() {
        DataStream<Tuple2<Long, String>> rows = flink.fromSequence(0, Customers.COUNT - 1)
                .map(row -> Tuple2.of(row, Customers.nameOf(row)))
                .returns(Types.TUPLE(Types.LONG, Types.STRING));
        numbers()
                .map(number -> Tuple2.of(Customers.rowOf(number), number))
                .returns(Types.TUPLE(Types.LONG, Types.LONG))
                .connect(rows)
                .keyBy(record -> record.f0, row -> row.f0, Types.LONG)
                .flatMap(new TableJoin())
                .sinkTo(new DigestSink());
    }

    void pictures() {
        numbers().map(Pictures::take).rebalance().map(Pictures::inspect).sinkTo(new DigestSink());
    }

    private DataStream<Long> numbers() {
        return flink.fromSequence(0, task.records() - 1);
    }

    private record DigestSink() implements Sink<String> {
        @Override
        public SinkWriter<String> createWriter(WriterInitContext context) {
            return new DigestWriter(Digest.open());
        }
    }

    private record DigestWriter(Digest digest) implements SinkWriter<String> {
        @Override
        public void write(String line, Context context) {
            digest.add(line);
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public void close() {}
    }
}
