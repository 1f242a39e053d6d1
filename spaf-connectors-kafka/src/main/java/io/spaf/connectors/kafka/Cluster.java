package io.spaf.connectors.kafka;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toMap;

import io.spaf.api.ConfigurationException;
import io.spaf.spi.Spelling;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Asks a cluster about topics and offsets. A question that is not answered in time, or is refused, ends in a {@link
 * KafkaException}. Thread-safe.
 */
final class Cluster implements AutoCloseable {
    private final ClientSettings client;
    private final Admin admin;

    Cluster(ClientSettings client) {
        this.client = client;
        admin = client.open(Map.of(), Admin::create);
    }

    Optional<TopicDescription> find(String topic) {
        try {
            return Optional.ofNullable(
                    answer(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
        } catch (UnknownTopicOrPartitionException e) {
            return Optional.empty();
        }
    }

    TopicDescription describe(String topic) {
        return find(topic).orElseThrow(() -> missing(topic, ""));
    }

    ConfigurationException missing(String topic, String more) {
        return new ConfigurationException(client + " has no topic '" + topic + "'" + more + "."
                + Spelling.hint(topic, answer(admin.listTopics().names())));
    }

    static List<TopicPartition> partitions(TopicDescription topic) {
        return topic.partitions().stream()
                .map(partition -> new TopicPartition(topic.name(), partition.partition()))
                .toList();
    }

    /** Leaves out the partitions that have no such offset. The latest is the last that a reader could reach now. */
    Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        return answer(askOffsets(partitions, which));
    }

    /** As {@link #offsets}, but returns at once. */
    Future<Map<TopicPartition, Long>> askOffsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        IsolationLevel isolation = IsolationLevel.valueOf(
                client.property("isolation.level", Fetcher.ISOLATION).toUpperCase(Locale.ROOT));
        Map<TopicPartition, OffsetSpec> question = partitions.stream().collect(toMap(each -> each, each -> which));
        return admin.listOffsets(question, new ListOffsetsOptions(isolation))
                .all()
                .thenApply(found -> found.entrySet().stream()
                        .filter(entry -> entry.getValue().offset() >= 0)
                        .collect(toMap(
                                Map.Entry::getKey, entry -> entry.getValue().offset())));
    }

    Map<TopicPartition, Long> committed(String group) {
        return answer(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).entrySet().stream()
                .filter(entry -> entry.getValue() != null)
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    /** Returns at once. */
    Future<Void> commit(String group, Map<TopicPartition, Long> offsets) {
        return admin.alterConsumerGroupOffsets(
                        group,
                        offsets.entrySet().stream()
                                .collect(toMap(Map.Entry::getKey, entry -> new OffsetAndMetadata(entry.getValue()))))
                .all();
    }

    /** A topic's settings, such as {@code max.message.bytes}. */
    Map<String, String> settings(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return answer(admin.describeConfigs(List.of(resource)).all()).values().stream()
                .flatMap(config -> config.entries().stream())
                .filter(entry -> entry.value() != null)
                .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    }

    <T> T ask(Function<Admin, Future<T>> question) {
        return answer(question.apply(admin));
    }

    <T> T answer(Future<T> question) {
        try {
            return question.get(client.patience().toMillis(), MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException refusal ? refusal : new KafkaException(e.getCause());
        } catch (java.util.concurrent.TimeoutException e) {
            throw new TimeoutException("No answer within " + client.patience().toMillis() + " ms", e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
