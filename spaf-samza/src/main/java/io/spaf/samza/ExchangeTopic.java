package io.spaf.samza;

import io.spaf.api.SpafException;
import io.spaf.runtime.stage.Run;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Carries messages of any size between the members of one generation, in order. Each member reads one partition. The
 * next generation has another topic, so nothing that is left here, or is sent late, reaches a task.
 *
 * <p>A record's key is its sender, its number among those from that sender to that member, and whether the message goes
 * on in the next record. Kafka may drop one record and deliver the next, and a marker must not pass such a gap.
 */
final class ExchangeTopic implements AutoCloseable {
    static final int PIECE_BYTES = 512 << 10;

    /** A record is read as soon as it is there, and never again. So little needs to be kept, however far behind a task is. */
    private static final Map<String, String> CONFIG = Map.of(
            "cleanup.policy", "delete",
            "retention.bytes", String.valueOf(256 << 20),
            "segment.bytes", String.valueOf(64 << 20),
            "max.message.bytes", String.valueOf(2 * PIECE_BYTES));

    private final KafkaSettings kafka;
    private final String name;
    private final int self;
    private final Consumer<Throwable> onError;
    private final Producer<byte[], byte[]> producer;
    private final Lock sending = new ReentrantLock();
    private final Map<Integer, Long> sent = new HashMap<>();
    private volatile Runnable stopListening = () -> {};
    private volatile boolean closed;

    /** @param onError is told, on any thread, if a message may have been lost */
    ExchangeTopic(KafkaSettings kafka, String name, int self, Consumer<Throwable> onError) {
        this.kafka = kafka;
        this.name = name;
        this.self = self;
        this.onError = onError;
        producer = kafka.producer(Map.of("linger.ms", "1", "batch.size", String.valueOf(PIECE_BYTES / 2)));
    }

    static String nameOf(Run run, Session session, Generation generation) {
        return prefixOf(run) + session.id() + "-" + generation.number();
    }

    /** Deletes the topics of the run's earlier generations, and makes this one's if it has anyone to send to. */
    static void replace(KafkaSettings kafka, Run run, String name, int members) throws InterruptedException {
        try (Topics topics = new Topics(kafka)) {
            topics.delete(topics.names().stream()
                    .filter(each -> each.startsWith(prefixOf(run)))
                    .toList());
            if (members > 1) {
                topics.create(name, members, CONFIG);
            }
        }
    }

    /** Hands each message to a listener with its sender, on a thread of its own. */
    void listen(BiConsumer<Integer, byte[]> listener) {
        KafkaConsumer<byte[], byte[]> consumer = kafka.consumer(Map.of("auto.offset.reset", "none"));
        stopListening = consumer::wakeup;
        Thread thread = new Thread(() -> read(consumer, listener), "spaf-exchange");
        thread.setDaemon(true);
        thread.start();
    }

    void send(int member, byte[] message) {
        try {
            sending.lockInterruptibly();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
        try {
            for (int from = 0; from < message.length; from += PIECE_BYTES) {
                int to = Math.min(message.length, from + PIECE_BYTES);
                Key key = new Key(self, sent.merge(member, 1L, Long::sum), to < message.length);
                write(new ProducerRecord<>(name, member, key.encode(), Arrays.copyOfRange(message, from, to)));
            }
        } finally {
            sending.unlock();
        }
    }

    /** Returns once each message so far is in Kafka, or has been reported as lost. */
    void flush() {
        producer.flush();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            stopListening.run();
            producer.close(Duration.ZERO);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the error.
    private void write(ProducerRecord<byte[], byte[]> record) {
        producer.send(record, (metadata, error) -> {
            if (error != null) {
                report(error);
            }
        });
    }

    private void read(KafkaConsumer<byte[], byte[]> consumer, BiConsumer<Integer, byte[]> listener) {
        Map<Integer, Long> received = new HashMap<>();
        Map<Integer, ByteArrayOutputStream> unfinished = new HashMap<>();
        try (consumer) {
            TopicPartition partition = new TopicPartition(name, self);
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            while (!closed) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(10))) {
                    Key key = Key.decode(record.key());
                    if (key.number != received.merge(key.sender, 1L, Long::sum)) {
                        throw new KafkaException("A record before offset " + record.offset() + " is missing.");
                    }
                    ByteArrayOutputStream message =
                            unfinished.computeIfAbsent(key.sender, sender -> new ByteArrayOutputStream(0));
                    message.writeBytes(record.value());
                    if (!key.continued) {
                        unfinished.remove(key.sender);
                        listener.accept(key.sender, message.toByteArray());
                    }
                }
            }
        } catch (RuntimeException | Error e) {
            report(e);
        }
    }

    private void report(Throwable error) {
        if (!closed) {
            onError.accept(new SpafException(
                    "Records cannot pass between the processes, by the topic '" + name + "'. " + kafka.explain(error)));
        }
    }

    private static String prefixOf(Run run) {
        return Topics.nameOf(run) + "-exchange-";
    }

    record Key(int sender, long number, boolean continued) {
        static Key decode(byte[] encoded) {
            ByteBuffer in = ByteBuffer.wrap(encoded);
            return new Key(in.getInt(), in.getLong(), in.get() != 0);
        }

        byte[] encode() {
            return ByteBuffer.allocate(Integer.BYTES + Long.BYTES + 1)
                    .putInt(sender)
                    .putLong(number)
                    .put((byte) (continued ? 1 : 0))
                    .array();
        }
    }
}
