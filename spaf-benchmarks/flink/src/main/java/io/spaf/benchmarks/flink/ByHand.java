package io.spaf.benchmarks.flink;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;

/** The jobs on Flink's DataStream API, without checkpoints. */
final class ByHand {
    private ByHand() {}

    /** An operator for each step, as Flink's documentation teaches. */
    static void chain(long records, int parallelism, boolean objectReuse) throws Exception {
        finish(numbers(records, parallelism, objectReuse)
                .map(Steps::generate)
                .map(Steps::trim)
                .map(Steps::upperCase)
                .filter(Steps::keep)
                .map(Steps::replace)
                .map(Steps::substring));
    }

    /** All steps in one operator. */
    static void fusedChain(long records, int parallelism) throws Exception {
        finish(numbers(records, parallelism, true)
                .flatMap((Long number, Collector<String> out) -> {
                    String text = Steps.upperCase(Steps.trim(Steps.generate(number)));
                    if (Steps.keep(text)) {
                        out.collect(Steps.substring(Steps.replace(text)));
                    }
                })
                .returns(Types.STRING));
    }

    /** On tuples, which Flink serialises fastest. */
    static void windows(long records, int parallelism, boolean objectReuse) throws Exception {
        finish(numbers(records, parallelism, objectReuse)
                .map(number -> Tuple3.of(Steps.keyOf(number), Steps.timeOf(number), Steps.amountOf(number)))
                .returns(Types.TUPLE(Types.LONG, Types.LONG, Types.LONG))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Tuple3<Long, Long, Long>>forMonotonousTimestamps()
                        .withTimestampAssigner((event, unused) -> event.f1))
                .keyBy(event -> event.f0, Types.LONG)
                .window(TumblingEventTimeWindows.of(Steps.WINDOW))
                .reduce((a, b) -> Tuple3.of(a.f0, a.f1, a.f2 + b.f2))
                .map(sum -> Steps.spell(sum.f0, sum.f1, sum.f2)));
    }

    private static DataStream<Long> numbers(long records, int parallelism, boolean objectReuse) {
        Configuration configuration = new Configuration()
                .set(PipelineOptions.OBJECT_REUSE, objectReuse)
                .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
                .set(TaskManagerOptions.BIND_HOST, "127.0.0.1")
                .set(RestOptions.BIND_ADDRESS, "127.0.0.1");
        return StreamExecutionEnvironment.createLocalEnvironment(parallelism, configuration)
                .fromSequence(0, records - 1);
    }

    private static void finish(DataStream<String> output) throws Exception {
        output.sinkTo(new DigestSink());
        output.getExecutionEnvironment().execute();
    }

    private record DigestSink() implements Sink<String> {
        @Override
        public SinkWriter<String> createWriter(WriterInitContext context) {
            return new DigestWriter(Digest.open());
        }
    }

    private record DigestWriter(Digest digest) implements SinkWriter<String> {
        @Override
        public void write(String text, Context context) {
            digest.add(text);
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public void close() {
            digest.publish();
        }
    }
}
