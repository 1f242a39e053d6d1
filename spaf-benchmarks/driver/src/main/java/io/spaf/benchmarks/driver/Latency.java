package io.spaf.benchmarks.driver;

import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Workload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;

/**
 * A job from Kafka to Kafka at a steady rate, and then with nothing to do. A record's latency runs from when it was due
 * to be sent, so a stall counts against every record that it holds up.
 *
 * @param idleShare of one core
 */
record Latency(double rate, double medianMillis, double p99Millis, double idleShare) {
    private static final Duration TIMED = Duration.ofSeconds(10);
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration SETTLING = Duration.ofSeconds(8);
    private static final Duration IDLING = Duration.ofSeconds(8);
    private static final Duration GLANCE = Duration.ofMillis(100);

    private static final String BEFORE_ID = "{\"id\":";

    /** The default of Kafka 4. It counts towards the latency. */
    private static final int LINGER_MILLIS = 5;

    /** How long the backlog with which the job warms up would take at the rate. */
    private static final int BACKLOG_SECONDS = 8;

    static Latency measure(Arena arena, Contender contender, double rate) throws IOException, InterruptedException {
        KafkaVenue kafka = arena.kafka();
        Task task = arena.task(contender, Workload.KAFKA, 2, kafka.output(), kafka.output());
        try (TrialJvm jvm = new TrialJvm(contender, task, Long.MAX_VALUE);
                KafkaProducer<String, String> producer = kafka.producer(LINGER_MILLIS);
                KafkaConsumer<ByteBuffer, ByteBuffer> consumer = kafka.consumer()) {
            consumer.assign(KafkaVenue.partitionsOf(task.output()));
            Stream stream = new Stream(jvm, task, producer, consumer);
            stream.flow((long) (rate * BACKLOG_SECONDS), Double.POSITIVE_INFINITY, 0);
            Histogram micros = stream.flow(
                    (long) (rate * WARM_UP.plus(TIMED).toSeconds()), rate, (long) (rate * WARM_UP.toSeconds()));
            jvm.endsWithin(SETTLING);
            Duration before = jvm.cpu();
            jvm.endsWithin(IDLING);
            return new Latency(
                    rate,
                    micros.getValueAtPercentile(50) / 1e3,
                    micros.getValueAtPercentile(99) / 1e3,
                    (double) jvm.cpu().minus(before).toMillis() / IDLING.toMillis());
        }
    }

    private record Stream(
            TrialJvm jvm,
            Task task,
            KafkaProducer<String, String> producer,
            KafkaConsumer<ByteBuffer, ByteBuffer> consumer) {

        /** Sends orders from 0 at a rate, waits for all their invoices, and times those from {@code firstTimed}. */
        Histogram flow(long records, double rate, long firstTimed) throws IOException, InterruptedException {
            long start = System.nanoTime();
            CompletableFuture<Void> sent = CompletableFuture.runAsync(() -> send(records, rate, start));
            Histogram micros = new Histogram(3);
            for (long left = records; left > 0 && !jvm.endsWithin(Duration.ZERO); ) {
                ConsumerRecords<ByteBuffer, ByteBuffer> invoices = consumer.poll(GLANCE);
                long arrived = System.nanoTime();
                for (ConsumerRecord<ByteBuffer, ByteBuffer> invoice : invoices) {
                    long id = idOf(invoice.value());
                    if (id >= firstTimed) {
                        micros.recordValue((arrived - due(id, rate, start)) / 1000);
                    }
                    left--;
                }
            }
            sent.join();
            return micros;
        }

        private void send(long records, double rate, long start) {
            for (long id = 0; id < records; id++) {
                while (System.nanoTime() - due(id, rate, start) < 0) {
                    LockSupport.parkNanos(1_000_000);
                }
                KafkaVenue.send(producer, task.input(), new Order(id, id % 10_000, 0, id % 9_973, "EUR", "by-web"));
            }
        }

        private static long idOf(ByteBuffer json) {
            long id = 0;
            for (int at = json.position() + BEFORE_ID.length(); json.get(at) != ','; at++) {
                id = 10 * id + json.get(at) - '0';
            }
            return id;
        }

        private static long due(long id, double rate, long start) {
            return start + (long) (id * 1e9 / rate);
        }
    }
}
