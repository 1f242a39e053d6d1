package io.spaf.connectors.kafka;

import io.spaf.conformance.broker.KafkaBroker;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The broker that most tests use. It starts when first needed and ends with the JVM. */
final class Shared {
    static final KafkaBroker BROKER = KafkaBroker.start(Map.of(
            "log.cleaner.backoff.ms", "100", "transaction.abort.timed.out.transaction.cleanup.interval.ms", "500"));

    private Shared() {}

    static KafkaProducer<String, String> transactionalProducer(String id) {
        var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", BROKER.bootstrapServers(), "transactional.id", id),
                new StringSerializer(),
                new StringSerializer());
        producer.initTransactions();
        return producer;
    }
}
