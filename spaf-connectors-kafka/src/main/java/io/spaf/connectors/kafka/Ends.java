package io.spaf.connectors.kafka;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Keeps asking where a reader's partitions end, without holding the reader up. Its consumer cannot say: what that knows
 * is as old as its last fetch, and it gives no sign of an outage.
 */
final class Ends {
    private static final long INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Cluster cluster;
    private Map<TopicPartition, Long> known = Map.of();
    private @Nullable Future<Map<TopicPartition, Long>> request;
    private long asked = System.nanoTime() - INTERVAL_NANOS;

    Ends(Cluster cluster) {
        this.cluster = cluster;
    }

    /** The latest answer. It is empty at first, and while the cluster is slow or away. */
    Map<TopicPartition, Long> of(Set<TopicPartition> partitions) {
        if (request != null && request.isDone()) {
            known = answer(request);
            request = null;
        }
        if (System.nanoTime() - asked >= INTERVAL_NANOS) {
            if (request == null) {
                request = cluster.askOffsets(partitions, OffsetSpec.latest());
                asked = System.nanoTime();
            } else {
                known = Map.of();
            }
        }
        return known;
    }

    private Map<TopicPartition, Long> answer(Future<Map<TopicPartition, Long>> done) {
        try {
            return cluster.answer(done);
        } catch (KafkaException fetcherWillTell) {
            return Map.of();
        }
    }
}
