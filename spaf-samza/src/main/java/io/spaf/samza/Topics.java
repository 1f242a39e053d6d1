package io.spaf.samza;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.FileNames;
import io.spaf.runtime.stage.Run;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes and deletes the topics that belong to a run. A failure is a {@link ConfigurationException}. */
final class Topics implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Topics.class);

    private final KafkaSettings kafka;
    private final Admin admin;

    Topics(KafkaSettings kafka) {
        this.kafka = kafka;
        admin = kafka.admin();
    }

    /** The name of a run's changelog. Those of its other topics, and its transactional ids, start with it. */
    static String nameOf(Run run) {
        return "spaf-" + FileNames.of(run.application()) + "-" + run.id();
    }

    Set<String> names() throws InterruptedException {
        return await(admin.listTopics().names());
    }

    /** With the brokers' default replication. */
    void create(String name, int partitions, Map<String, String> config) throws InterruptedException {
        NewTopic topic = new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(config);
        await(admin.createTopics(List.of(topic)).all());
    }

    /** Tidies up. Another process may have done so already, and a topic that stays is no reason to fail. */
    void delete(List<String> names) throws InterruptedException {
        try {
            admin.deleteTopics(names).all().get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                LOG.warn("The topics {} are no longer needed, but could not be deleted. {}", names, kafka.explain(e));
            }
        }
    }

    /** Aborts what the producers with these transactional ids have half written, and fails all that they write later. */
    void fence(List<String> ids) throws InterruptedException {
        await(admin.fenceProducers(ids).all());
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private <T> T await(KafkaFuture<T> answer) throws InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw new ConfigurationException(kafka.explain(e), e);
        }
    }
}
