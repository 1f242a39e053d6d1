package io.spaf.connectors.rabbitmq;

import static io.spaf.conformance.connector.Connectors.CONTEXT;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.connectors.rabbitmq.Shared.BROKER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.MessageProperties;
import io.spaf.conformance.broker.RabbitChannel;
import io.spaf.spi.Message;
import io.spaf.spi.SinkWriter;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Copies one queue to another, through the connector and by hand. Its name keeps it out of the usual test run. */
class CopyBenchmark {
    private static final int ROUNDS = 5;
    private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(5);

    private interface Copy {
        void run(RabbitChannel in, RabbitChannel out) throws Exception;
    }

    @ParameterizedTest
    @CsvSource({"50000, 100, 2000", "300, 1000000, 8"})
    void copy(int count, int bytes, int batch) throws Exception {
        List<String> values = IntStream.range(0, count)
                .mapToObj(number -> ("%" + bytes + "d").formatted(number))
                .toList();
        for (int round = 0; round < ROUNDS; round++) {
            System.out.printf(
                    "%d messages of %d bytes: by hand %s; connector %s%n",
                    count,
                    bytes,
                    time(values, (in, out) -> byHand(in, out, count, batch)),
                    time(values, (in, out) -> byConnector(in, out, count)));
        }
    }

    private static String time(List<String> values, Copy copy) throws Exception {
        RabbitChannel in = BROKER.channel("in");
        RabbitChannel out = BROKER.channel("out");
        in.send(values);
        Duration cpu = cpuTime();
        long start = System.nanoTime();
        copy.run(in, out);
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        cpu = cpuTime().minus(cpu);
        assertThat(in.waiting()).isZero();
        assertThat(out.deliveries())
                .map(delivery -> new String(delivery.getBody(), UTF_8).hashCode())
                .isEqualTo(values.stream().map(String::hashCode).toList());
        return millis + " ms (CPU " + cpu.toMillis() + " ms)";
    }

    /** Acknowledges each batch once it is confirmed, with a prefetch of four batches. */
    private static void byHand(RabbitChannel in, RabbitChannel out, int count, int batch) {
        BROKER.call(reader -> BROKER.call(writer -> {
            BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
            writer.confirmSelect();
            reader.basicQos(4 * batch);
            reader.basicConsume(in.queue(), (tag, delivery) -> deliveries.add(delivery), tag -> {});
            for (int done = 1; done <= count; done++) {
                Delivery delivery = deliveries.take();
                writer.basicPublish(
                        "", out.queue(), true, MessageProperties.MINIMAL_PERSISTENT_BASIC, delivery.getBody());
                if (done % batch == 0 || done == count) {
                    writer.waitForConfirmsOrDie();
                    reader.basicAck(delivery.getEnvelope().getDeliveryTag(), true);
                }
            }
            return count;
        }));
    }

    private static void byConnector(RabbitChannel in, RabbitChannel out, int count) throws Exception {
        try (SourceReader reader = source(in.source(), "format = bytes").openReader(CONTEXT);
                SinkWriter writer = sink(out.sink(), "format = bytes").openWriter(CONTEXT)) {
            Forward forward = new Forward(writer);
            reader.add(forward.split, forward);
            while (forward.count < count) {
                long checkpoint = System.nanoTime() + CHECKPOINT_INTERVAL.toNanos();
                while (forward.count < count && System.nanoTime() < checkpoint) {
                    if (!reader.poll(2048)) {
                        Thread.sleep(1); // The runtime's own pause after an empty poll.
                    }
                }
                writer.flush();
                reader.commit(List.of(forward.split));
            }
        }
    }

    /** Of this JVM and the broker together. */
    private static Duration cpuTime() {
        ProcessHandle self = ProcessHandle.current();
        return Stream.concat(Stream.of(self), self.children())
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    private static final class Forward implements SplitOutput {
        private final SinkWriter writer;
        private Split split = new Split("only", Position.START.text());
        private int count;

        Forward(SinkWriter writer) {
            this.writer = writer;
        }

        @Override
        public void emit(long offset, Message<?, ?> message) {
            count++;
            try {
                writer.write(message);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void reject(long offset, Message<byte[], byte[]> raw, Exception cause) {
            throw new AssertionError(cause);
        }

        @Override
        public void advance(String position) {
            split = new Split(split.id(), position);
        }

        @Override
        public void finish() {
            throw new AssertionError("A queue has no end");
        }
    }
}
