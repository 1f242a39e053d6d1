package io.spaf.connectors.kafka;

import static java.util.stream.Collectors.toMap;

import io.spaf.api.Header;
import io.spaf.api.Headers;
import io.spaf.api.SpafException;
import io.spaf.connectors.kafka.Fetcher.Batch;
import io.spaf.spi.Message;
import io.spaf.spi.SizeLimit;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitOutput;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Queue;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Decodes and emits what its {@link Fetcher} has ready. */
final class PartitionReader implements SourceReader {
    private final Deserializer<?> keys;
    private final Deserializer<?> values;
    private final SizeLimit sizeLimit;
    private final Cluster cluster;
    private final Ends ends;
    private final Fetcher fetcher;
    private final Committer committer;
    private final Map<TopicPartition, SplitOutput> outputs = new HashMap<>();

    /** How far each unfinished partition has been emitted. */
    private final Map<TopicPartition, Position> emitted = new HashMap<>();

    private final Queue<Batch> ready = new ArrayDeque<>();
    private int emittedOfFirst;

    PartitionReader(KafkaSource source, String group) {
        ClientSettings client = source.client();
        keys = source.keys().deserializer(client.properties());
        values = source.values().deserializer(client.properties());
        sizeLimit = source.limit();
        cluster = new Cluster(client);
        ends = new Ends(cluster);
        committer = new Committer(client, cluster, group);
        fetcher = new Fetcher(client, cluster);
        fetcher.start();
    }

    @Override
    public void add(Split split, SplitOutput output) {
        Position position = Position.of(split);
        outputs.put(position.partition(), output);
        emitted.put(position.partition(), position);
        fetcher.add(position);
    }

    @Override
    public boolean poll(int limit) {
        committer.proceed();
        boolean moved = false;
        int room = limit;
        while (room > 0 && (!ready.isEmpty() || ready.addAll(fetcher.take()))) {
            room -= emitFromFirst(room);
            moved = true;
        }
        return moved;
    }

    @Override
    public boolean caughtUp(String splitId) {
        TopicPartition partition = Position.partition(splitId);
        Position position = emitted.get(partition);
        return position == null
                || (fetcher.endsAt(partition, position.offset())
                        && ends.of(emitted.keySet()).getOrDefault(partition, Position.ENDLESS) <= position.offset());
    }

    /** Counts offsets, so transaction markers and the gaps of compaction count as records. */
    @Override
    public OptionalLong lag() {
        long lag = 0;
        for (Position position : emitted.values()) {
            long end = position.end() == Position.ENDLESS
                    ? ends.of(emitted.keySet()).getOrDefault(position.partition(), Position.ENDLESS)
                    : position.end();
            if (end == Position.ENDLESS) {
                return OptionalLong.empty();
            }
            lag += Math.max(0, end - position.offset());
        }
        return OptionalLong.of(lag);
    }

    @Override
    public void commit(List<Split> positions) {
        committer.commit(positions.stream().map(Position::of).collect(toMap(Position::partition, Position::offset)));
    }

    @Override
    public void close() {
        // An engine that cancels a job interrupts its threads, and the last commit should still arrive.
        boolean interrupted = Thread.interrupted();
        try (keys;
                values;
                cluster;
                fetcher) {
            committer.finish();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private int emitFromFirst(int limit) {
        Batch batch = ready.element();
        SplitOutput output = Objects.requireNonNull(outputs.get(batch.next().partition()));
        List<ConsumerRecord<byte[], byte[]>> records = batch.records();
        int count = Math.min(limit, records.size() - emittedOfFirst);
        for (int i = 0; i < count; i++) {
            emit(records.get(emittedOfFirst++), output);
        }
        Position next = batch.next();
        if (emittedOfFirst < records.size()) {
            next = next.at(records.get(emittedOfFirst).offset());
        } else {
            ready.remove();
            emittedOfFirst = 0;
        }
        emitted.put(next.partition(), next);
        output.advance(next.text());
        if (next.finished()) {
            emitted.remove(next.partition());
            output.finish();
        }
        return count;
    }

    private void emit(ConsumerRecord<byte[], byte[]> record, SplitOutput output) {
        long timestamp = record.timestamp() < 0 ? Message.NO_TIMESTAMP : record.timestamp();
        Headers headers = headers(record);
        Message<?, ?> message;
        try {
            long size = RecordSize.of(record);
            if (size > sizeLimit.bytes()) {
                throw new SpafException(sizeLimit.excess(size));
            }
            message = new Message<>(
                    decode(keys, record, record.key()), decode(values, record, record.value()), timestamp, headers);
        } catch (RetriableException outage) {
            // A deserializer's schema registry is away, which is no fault of the record.
            throw outage;
        } catch (RuntimeException e) {
            output.reject(record.offset(), new Message<>(record.key(), record.value(), timestamp, headers), e);
            return;
        }
        output.emit(record.offset(), message);
    }

    private static @Nullable Object decode(
            Deserializer<?> deserializer, ConsumerRecord<?, ?> record, byte @Nullable [] bytes) {
        return bytes == null ? null : deserializer.deserialize(record.topic(), record.headers(), bytes);
    }

    private static Headers headers(ConsumerRecord<?, ?> record) {
        var headers = record.headers().toArray();
        return headers.length == 0
                ? Headers.NONE
                : new Headers(Arrays.stream(headers)
                        .map(header -> new Header(header.key(), header.value()))
                        .toList());
    }
}
