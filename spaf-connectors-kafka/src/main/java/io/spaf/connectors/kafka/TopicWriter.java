package io.spaf.connectors.kafka;

import io.spaf.api.Header;
import io.spaf.api.SpafException;
import io.spaf.spi.Message;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Writes through one Kafka producer, which waits out an outage. Once a record is not stored, every call throws. */
@SuppressWarnings("FutureReturnValueIgnored") // Callbacks have the outcomes.
final class TopicWriter implements SinkWriter {
    private static final int BATCH_BYTES = 256 << 10;
    private static final int BUFFER_BYTES = 64 << 20;
    // Upper bounds on what Kafka adds to a record that is alone in its batch, and to each header.
    private static final int RECORD_FRAMING = 128;
    private static final int HEADER_FRAMING = 10;

    private final KafkaSink sink;
    private final int maxBatchBytes;
    private final Serializer<Object> keys;
    private final Serializer<Object> values;
    private final Producer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private final Callback keepFailure = keepIn(failure);
    private final boolean transactional;
    private long largest;

    /** @param transactionalId null to write outside transactions */
    TopicWriter(KafkaSink sink, int maxBatchBytes, @Nullable String transactionalId) {
        this.sink = sink;
        this.maxBatchBytes = maxBatchBytes;
        transactional = transactionalId != null;
        ClientSettings client = sink.client();
        keys = sink.keys().serializer(client.properties());
        values = sink.values().serializer(client.properties());
        boolean idempotent = Boolean.parseBoolean(client.property("enable.idempotence", "true"));
        Map<String, Object> defaults = Map.ofEntries(
                Map.entry("acks", "all"),
                Map.entry("linger.ms", 5),
                Map.entry("max.in.flight.requests.per.connection", idempotent ? 5 : 1),
                Map.entry("buffer.memory", BUFFER_BYTES),
                Map.entry("max.request.size", BUFFER_BYTES),
                Map.entry("send.buffer.bytes", -1),
                Map.entry("delivery.timeout.ms", Integer.MAX_VALUE),
                Map.entry("max.block.ms", Integer.MAX_VALUE));
        int batchBytes = Integer.parseInt(client.property("batch.size", String.valueOf(BATCH_BYTES)));
        producer = client.open(defaults, all -> {
            // Kafka splits a refused batch into batches of this size, and would do so for ever if they were too large.
            all.put("batch.size", Math.min(batchBytes, maxBatchBytes));
            if (transactionalId != null) {
                Transactions.producerProperties(transactionalId).forEach(all::putIfAbsent);
            }
            return producer(all);
        });
    }

    static Producer<byte[], byte[]> producer(Map<String, Object> properties) {
        return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    Producer<byte[], byte[]> producer() {
        return producer;
    }

    @Override
    public void write(Message<?, ?> message) {
        Headers headers = new RecordHeaders();
        for (Header header : message.headers()) {
            headers.add(header.name(), header.value());
        }
        byte[] key = encode(keys, sink.keys(), headers, message.key());
        byte[] value = encode(values, sink.values(), headers, message.value());
        var record = new ProducerRecord<>(sink.topic(), null, timestamp(message), key, value, headers);
        long size = length(key) + length(value);
        long framing = RECORD_FRAMING;
        for (var header : headers.toArray()) {
            size += header.key().length() + length(header.value());
            framing += HEADER_FRAMING + 2L * header.key().length();
        }
        if (size + framing > maxBatchBytes) {
            sendAlone(record, size);
        } else {
            largest = Math.max(largest, size);
            producer.send(record, keepFailure);
        }
        check(failure, largest);
    }

    @Override
    public void flush() {
        producer.flush();
        check(failure, largest);
    }

    @Override
    public void close() {
        try (keys;
                values) {
            producer.close(Duration.ZERO);
        }
    }

    /**
     * Only the broker can say whether a record near the limit fits, since it may be compressed. Waiting for the answer
     * puts the error on the right record, and keeps others out of a batch that is likely to be refused.
     */
    private void sendAlone(ProducerRecord<byte[], byte[]> record, long size) {
        if (transactional) {
            // A refusal would spoil the whole transaction.
            throw new RecordRejectedException("A record of " + size + " bytes is too large for the topic "
                    + sink.topic() + ", whose max.message.bytes is " + maxBatchBytes + ".");
        }
        AtomicReference<@Nullable Exception> refusal = new AtomicReference<>();
        producer.flush();
        producer.send(record, keepIn(refusal));
        producer.flush();
        check(refusal, size);
    }

    private byte @Nullable [] encode(
            Serializer<Object> serializer, Conversion conversion, Headers headers, @Nullable Object object) {
        if (object == null) {
            return null;
        }
        try {
            return serializer.serialize(sink.topic(), headers, object);
        } catch (ClassCastException e) {
            throw new SpafException(
                    "The class named by '" + conversion.setting() + "' cannot write a "
                            + object.getClass().getTypeName() + ".",
                    e);
        }
    }

    private @Nullable Long timestamp(Message<?, ?> message) {
        if (message.timestamp() == Message.NO_TIMESTAMP || sink.timestamp() == KafkaSink.Timestamp.NOW) {
            return null;
        }
        if (message.timestamp() < 0) {
            throw new SpafException("Kafka cannot store the timestamp " + message.timestamp()
                    + ", which is before 1970. Set 'timestamp = now' in the sink to store the time of writing.");
        }
        return message.timestamp();
    }

    private void check(AtomicReference<@Nullable Exception> outcome, long size) {
        Exception cause = outcome.get();
        if (cause instanceof RecordTooLargeException) {
            throw new SpafException(
                    "A record of " + size + " bytes is too large for the topic " + sink.topic()
                            + " (see its max.message.bytes). " + sink.client().explain(cause),
                    cause);
        }
        if (cause != null) {
            throw new SpafException(
                    "Cannot write to the topic " + sink.topic() + ". "
                            + sink.client().explain(cause),
                    cause);
        }
    }

    private static Callback keepIn(AtomicReference<@Nullable Exception> outcome) {
        return (stored, error) -> {
            if (error != null) {
                outcome.compareAndSet(null, error);
            }
        };
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
