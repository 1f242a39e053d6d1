package io.spaf.connectors.kafka;

import io.spaf.api.SpafException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Stores a group's offsets without holding up the reader. One request is under way at a time, so that an older one
 * never overtakes a newer, and it is repeated until the cluster has it.
 */
final class Committer {
    private static final int ROUNDS_OF_PATIENCE = 3;

    private final ClientSettings client;
    private final Cluster cluster;
    private final String group;
    // All are sent each time, because the broker forgets the offset of a partition that stays quiet for a week.
    private final Map<TopicPartition, Long> offsets = new HashMap<>();
    private boolean unsent;
    private @Nullable Future<Void> request;

    Committer(ClientSettings client, Cluster cluster, String group) {
        this.client = client;
        this.cluster = cluster;
        this.group = group;
    }

    void commit(Map<TopicPartition, Long> safe) {
        offsets.putAll(safe);
        unsent |= !safe.isEmpty();
        proceed();
    }

    /** Takes the next step, if it needs no waiting. Throws if the cluster has refused a commit for good. */
    void proceed() {
        if (request != null && request.isDone()) {
            Future<Void> done = request;
            request = null;
            unsent |= !succeeds(done);
        }
        if (request == null && unsent) {
            request = cluster.commit(group, offsets);
            unsent = false;
        }
    }

    /** Returns once the cluster has the last offsets. */
    void finish() {
        Duration limit = client.patience().multipliedBy(ROUNDS_OF_PATIENCE);
        long deadline = System.nanoTime() + limit.toNanos();
        while (request != null) {
            if (!succeeds(request) && System.nanoTime() - deadline > 0) {
                throw new SpafException(client + " did not take the offsets of group '" + group + "' within "
                        + limit.toSeconds() + " s. Nothing is lost, but some records may be read again.");
            }
            proceed();
        }
    }

    private boolean succeeds(Future<Void> commit) {
        try {
            cluster.answer(commit);
            return true;
        } catch (UnknownMemberIdException e) {
            throw new SpafException(
                    "Other consumers are active in the group '" + group + "'. Give this source a group-id of its own.",
                    e);
        } catch (KafkaException e) {
            if (e instanceof RetriableException && !(e instanceof UnknownTopicOrPartitionException)) {
                return false;
            }
            throw new SpafException("Cannot commit the offsets of group '" + group + "'. " + client.explain(e), e);
        }
    }
}
