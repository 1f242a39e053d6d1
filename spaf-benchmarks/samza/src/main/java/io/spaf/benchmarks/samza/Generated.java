package io.spaf.benchmarks.samza;

import io.spaf.benchmarks.work.Customers;
import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Pictures;
import io.spaf.benchmarks.work.Steps;
import io.spaf.benchmarks.work.Task;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.samza.application.descriptors.StreamApplicationDescriptor;
import org.apache.samza.context.Context;
import org.apache.samza.operators.KV;
import org.apache.samza.operators.MessageStream;
import org.apache.samza.operators.functions.SinkFunction;
import org.apache.samza.operators.functions.StreamTableJoinFunction;
import org.apache.samza.serializers.ByteSerde;
import org.apache.samza.serializers.KVSerde;
import org.apache.samza.serializers.LongSerde;
import org.apache.samza.serializers.NoOpSerde;
import org.apache.samza.serializers.StringSerde;
import org.apache.samza.storage.kv.inmemory.descriptors.InMemoryTableDescriptor;
import org.apache.samza.system.SystemStreamMetadata.OffsetType;
import org.apache.samza.system.descriptors.GenericInputDescriptor;
import org.apache.samza.system.descriptors.GenericSystemDescriptor;
import org.apache.samza.table.Table;
import org.apache.samza.task.MessageCollector;
import org.apache.samza.task.TaskCoordinator;

/** The jobs on generated records. */
final class Generated {
    private final StreamApplicationDescriptor job;
    private final Events events;
    private final GenericSystemDescriptor system;

    Generated(StreamApplicationDescriptor job, Task task) {
        this.job = job;
        events = task.events();
        system = new GenericSystemDescriptor("local", LocalSystem.class.getName())
                .withSystemConfigs(Map.of("records", "" + task.records()));
        job.withDefaultSystem(system);
    }

    void chain() {
        numbers()
                .map(Steps::generate)
                .map(Steps::trim)
                .map(Steps::upperCase)
                .filter(Steps::keep)
                .map(Steps::replace)
                .map(Steps::substring)
                .sink(new DigestSink());
    }

    void sums() {
        Events made = events;
        numbers()
                .map(new EventClock<Long>(
                        number -> KV.of(made.keyOf(number), new Pair(made.timeOf(number), Events.amountOf(number)))))
                .partitionBy(KV::getKey, KV::getValue, KVSerde.of(new LongSerde(), new Pair.Bytes()), "by-key")
                .flatMap(new Sums())
                .map(KV::getValue)
                .sink(new DigestSink());
    }

    void join() {
        Table<KV<Long, String>> names = job.getTable(
                new InMemoryTableDescriptor<Long, String>("names", KVSerde.of(new LongSerde(), new StringSerde())));
        job.getInputStream(input(LocalSystem.ROWS).shouldBootstrap())
                .map(row -> KV.of(row, Customers.nameOf(row)))
                .sendTo(names);
        numbers()
                .partitionBy(Customers::rowOf, number -> number, KVSerde.of(new LongSerde(), new LongSerde()), "by-row")
                .join(names, new Naming())
                .sink(new DigestSink());
    }

    void pictures() {
        numbers()
                .map(Pictures::take)
                .partitionBy(
                        picture -> ByteBuffer.wrap(picture).getLong(),
                        picture -> picture,
                        KVSerde.of(new LongSerde(), new ByteSerde()),
                        "dealt")
                .map(picture -> Pictures.inspect(picture.getValue()))
                .sink(new DigestSink());
    }

    private MessageStream<Long> numbers() {
        return job.getInputStream(input(LocalSystem.NUMBERS));
    }

    private GenericInputDescriptor<Long> input(String stream) {
        return system.getInputDescriptor(stream, new NoOpSerde<Long>()).withOffsetDefault(OffsetType.OLDEST);
    }

    private record Naming() implements StreamTableJoinFunction<Long, KV<Long, Long>, KV<Long, String>, String> {
        @Override
        public String apply(KV<Long, Long> record, KV<Long, String> row) {
            return Customers.spell(record.getValue(), row.getValue());
        }

        @Override
        public Long getMessageKey(KV<Long, Long> record) {
            return record.getKey();
        }

        @Override
        public Long getRecordKey(KV<Long, String> row) {
            return row.getKey();
        }
    }

    @SuppressWarnings("NullAway.Init") // Samza calls init first.
    private static final class DigestSink implements SinkFunction<String> {
        private static final long serialVersionUID = 1L;

        private transient Digest digest;

        @Override
        public void init(Context context) {
            digest = Digest.open();
        }

        @Override
        public void apply(String line, MessageCollector collector, TaskCoordinator coordinator) {
            digest.add(line);
        }
    }
}
