package io.spaf.conformance.provider;

import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Message;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitFinder;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Reads a {@link MemoryLog}, taking its partitions in turn. */
record MemorySource(Shared<MemoryLog> log, boolean bounded) implements SourceConnector {
    @Override
    public String identity() {
        return "memory log " + log.id();
    }

    @Override
    public SplitFinder openFinder(ConnectorContext context) {
        return new SplitFinder() {
            @Override
            public List<Split> find(Set<String> known) {
                return log.get().partitions().stream()
                        .sorted()
                        .map(partition -> new Split(partition, "0"))
                        .toList();
            }

            @Override
            public Duration interval() {
                return Duration.ofMillis(100);
            }
        };
    }

    @Override
    public SourceReader openReader(ConnectorContext context) {
        log.get().openReaders.incrementAndGet();
        return new Reader();
    }

    private record Place(String partition, int next, SplitOutput output) {}

    private final class Reader implements SourceReader {
        private final Deque<Place> places = new ArrayDeque<>();

        @Override
        public void add(Split split, SplitOutput output) {
            places.add(new Place(split.id(), Integer.parseInt(split.position()), output));
        }

        @Override
        public boolean poll(int limit) {
            for (int left = places.size(); left > 0; left--) {
                if (read(places.remove(), limit)) {
                    return true;
                }
            }
            return false;
        }

        private boolean read(Place place, int limit) {
            List<Message<?, ?>> batch = log.get().read(place.partition, place.next, limit);
            if (batch.isEmpty() && bounded) {
                place.output.finish();
                return true;
            }
            int next = place.next;
            for (Message<?, ?> message : batch) {
                if (message.value() == MemoryLog.UNDECODABLE) {
                    Message<byte[], byte[]> raw = new Message<>(null, null, message.timestamp(), message.headers());
                    place.output.reject(next++, raw, new IOException("garbled"));
                } else {
                    place.output.emit(next++, message);
                }
            }
            places.add(new Place(place.partition, next, place.output));
            if (!batch.isEmpty()) {
                place.output.advance(String.valueOf(next));
            }
            return !batch.isEmpty();
        }

        @Override
        public void commit(List<Split> positions) {
            positions.forEach(split -> log.get().commit(split.id(), Integer.parseInt(split.position())));
        }

        @Override
        public OptionalLong lag() {
            return bounded
                    ? OptionalLong.empty()
                    : OptionalLong.of(places.stream()
                            .mapToLong(place -> log.get()
                                    .read(place.partition, place.next, Integer.MAX_VALUE)
                                    .size())
                            .sum());
        }

        @Override
        public void close() {
            log.get().openReaders.decrementAndGet();
        }
    }
}
