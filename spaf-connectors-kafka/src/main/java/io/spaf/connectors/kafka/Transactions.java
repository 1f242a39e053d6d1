package io.spaf.connectors.kafka;

import io.spaf.api.ConfigurationException;
import io.spaf.api.SpafException;
import io.spaf.connectors.kafka.Receipt.Sealed;
import io.spaf.spi.ConnectorContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks into a sink's transactions on the cluster, and ends those whose producer has gone. It waits out an outage. */
final class Transactions implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transactions.class);
    private static final String TIMEOUT = "transaction.timeout.ms";

    /** The longest that a stock broker allows. */
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(15);

    /** What to do when records that a checkpoint counts as written cannot be shown to be so. */
    enum OnLoss {
        FAIL,
        ACCEPT
    }

    private final KafkaSink sink;
    private final Cluster cluster;

    Transactions(KafkaSink sink) {
        this.sink = sink;
        cluster = new Cluster(sink.client());
    }

    /** The properties that make a producer transactional. */
    static Map<String, Object> producerProperties(String id) {
        return Map.of("transactional.id", id, TIMEOUT, (int) DEFAULT_TIMEOUT.toMillis());
    }

    /** Refuses a timeout that checkpoints would run into, and tries whether the cluster grants a transactional id. */
    static void check(ClientSettings client, ConnectorContext context) {
        long timeout = Long.parseLong(client.property(TIMEOUT, String.valueOf(DEFAULT_TIMEOUT.toMillis())));
        if (context.checkpointInterval().toMillis() > timeout / 2) {
            throw new ConfigurationException("A transaction stays open from one checkpoint to the next, so"
                    + " context.checkpoint.interval may be at most half of the sink's " + TIMEOUT + ", which is "
                    + timeout + ".");
        }
        try (Producer<byte[], byte[]> producer =
                client.open(producerProperties(new TransactionIds(context, 0).newWriter()), all -> {
                    // The first transaction on a cluster makes it create its log of them.
                    all.put("max.block.ms", 3 * client.patience().toMillis());
                    return TopicWriter.producer(all);
                })) {
            producer.initTransactions();
        } catch (TimeoutException e) {
            throw new ConfigurationException(
                    client + " does not start transactions. Check that it has as many brokers as its"
                            + " transaction.state.log.replication.factor asks for.",
                    e);
        } catch (KafkaException e) {
            throw client.unusable(e);
        }
    }

    /** Notes a flushed transaction. If it has timed out, the checkpoint fails here, while nothing is lost yet. */
    Sealed seal(String id) {
        return describe(id)
                .filter(Transactions::isOpen)
                .map(open -> new Sealed(id, open.transactionStartTimeMs().orElseThrow()))
                .orElseThrow(() -> new SpafException(sink.client() + " has aborted the transaction " + id
                        + " before a checkpoint covered it. Nothing is lost: start the job again. If checkpoints can"
                        + " take this long, raise the sink's " + TIMEOUT + "."));
    }

    /** Commits a transaction of any process, unless that has been done. */
    void commit(Sealed kept) {
        Optional<TransactionDescription> now = describe(kept.id());
        if (now.isEmpty() || now.get().transactionStartTimeMs().isEmpty()) {
            lose(kept, "no longer knows whether it committed", "may be lost");
        } else if (now.get().transactionStartTimeMs().getAsLong() == kept.started()) {
            // Otherwise the id has gone on to another transaction, which it does only after a commit.
            switch (now.get().state()) {
                case ONGOING -> end(kept.id(), now.get(), Producer::commitTransaction, () -> commit(kept));
                case PREPARE_COMMIT, COMPLETE_COMMIT -> {}
                default ->
                    lose(
                            kept,
                            "has aborted (see the sink's " + TIMEOUT + ")",
                            "are lost to every reader but one with isolation.level = read_uncommitted");
            }
        }
    }

    /** Aborts open transactions, which would hold back the topic's readers until they timed out. */
    void abort(Predicate<String> ids) {
        var open = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
        ask(admin -> admin.listTransactions(open).all()).stream()
                .map(TransactionListing::transactionalId)
                .filter(ids)
                .forEach(id -> describe(id)
                        .filter(Transactions::isOpen)
                        .ifPresent(found -> end(id, found, Producer::abortTransaction, () -> {})));
    }

    @Override
    public void close() {
        cluster.close();
    }

    /** @param ifEnded runs if the broker has ended the transaction first */
    private void end(String id, TransactionDescription open, Consumer<Producer<?, ?>> ending, Runnable ifEnded) {
        Producer<?, ?> producer = sink.client().open(producerProperties(id), all -> {
            all.put("max.block.ms", Integer.MAX_VALUE);
            return TopicWriter.producer(all);
        });
        try {
            Takeover.of(producer, open);
            ending.accept(producer);
        } catch (KafkaException e) {
            if (describe(id).filter(Transactions::isOpen).isPresent()) {
                throw new SpafException(
                        "Cannot end the transaction " + id + ". "
                                + sink.client().explain(e),
                        e);
            }
            ifEnded.run();
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    private void lose(Sealed kept, String what, String fate) {
        String loss =
                "%s %s the transaction %s, begun at %s. A checkpoint counts its records as written to the topic %s, so they %s."
                        .formatted(
                                sink.client(),
                                what,
                                kept.id(),
                                Instant.ofEpochMilli(kept.started()),
                                sink.topic(),
                                fate);
        if (sink.onLoss() == OnLoss.FAIL) {
            throw new SpafException(loss + " To go on all the same, set 'lost-transaction = accept' in the sink.");
        }
        LOG.warn("{}", loss);
    }

    private Optional<TransactionDescription> describe(String id) {
        try {
            return Optional.of(
                    ask(admin -> admin.describeTransactions(List.of(id)).description(id)));
        } catch (TransactionalIdNotFoundException e) {
            return Optional.empty();
        }
    }

    private <T> T ask(Function<Admin, Future<T>> question) {
        while (true) {
            try {
                return cluster.ask(question);
            } catch (RetriableException e) {
                LOG.debug("{} does not say how its transactions stand. Asking again.", sink.client(), e);
            }
        }
    }

    private static boolean isOpen(TransactionDescription transaction) {
        return transaction.state() == TransactionState.ONGOING;
    }
}
