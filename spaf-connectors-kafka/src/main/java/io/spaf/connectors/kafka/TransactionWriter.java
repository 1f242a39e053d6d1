package io.spaf.connectors.kafka;

import io.spaf.connectors.kafka.Receipt.Sealed;
import io.spaf.spi.Message;
import io.spaf.spi.TransactionalWriter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes each checkpoint's records in one transaction. A producer holds one transaction at a time, so two take turns:
 * one writes while the other waits for its checkpoint to complete.
 */
final class TransactionWriter implements TransactionalWriter {
    private static final Logger LOG = LoggerFactory.getLogger(TransactionWriter.class);
    private static final Duration ABORT_PATIENCE = Duration.ofSeconds(3);

    /** A broker forgets an id that rests for its transactional.id.expiration.ms, and then refuses the producer. */
    private static final Duration LONGEST_REST = Duration.ofMinutes(10);

    private record Lane(String id, TopicWriter writer) {}

    private record Resting(Lane lane, long sinceNanos) {}

    private record Waiting(long checkpoint, Lane lane, Sealed kept) {}

    private final KafkaSink sink;
    private final TopicRules rules;
    private final Transactions transactions;
    private final String name;
    private final List<Lane> lanes = new ArrayList<>();
    private final Deque<Resting> free = new ArrayDeque<>();
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private int made;
    private @Nullable Lane open;

    /** Whether the open transaction has a record. The broker knows of none that has not. */
    private boolean used;

    TransactionWriter(KafkaSink sink, TopicRules rules, TransactionIds ids, List<Receipt> receipts) {
        this.sink = sink;
        this.rules = rules;
        name = ids.newWriter();
        transactions = new Transactions(sink);
        try {
            receipts.forEach(receipt -> receipt.transactions().forEach(transactions::commit));
            transactions.abort(
                    id -> ids.isOrphan(id) || receipts.stream().anyMatch(receipt -> id.startsWith(receipt.writer())));
        } catch (RuntimeException e) {
            transactions.close();
            throw e;
        }
    }

    @Override
    public void write(Message<?, ?> message) {
        if (open == null) {
            open = nextLane();
            open.writer.producer().beginTransaction();
        }
        open.writer.write(message);
        used = true;
    }

    @Override
    public void flush() {
        if (open != null) {
            open.writer.flush();
        }
    }

    @Override
    public String seal(long checkpoint) {
        flush();
        if (open != null && used) {
            waiting.add(new Waiting(checkpoint, open, transactions.seal(open.id)));
            open = null;
            used = false;
        }
        return new Receipt(name, waiting.stream().map(Waiting::kept).toList()).toString();
    }

    @Override
    public void commit(long checkpoint) {
        while (!waiting.isEmpty() && waiting.element().checkpoint <= checkpoint) {
            Waiting next = waiting.remove();
            try {
                next.lane.writer.producer().commitTransaction();
                free.add(new Resting(next.lane, System.nanoTime()));
            } catch (KafkaException e) {
                LOG.debug("The producer of {} has failed. The broker will say what became of it.", next.lane.id, e);
                discard(next.lane);
                transactions.commit(next.kept);
            }
        }
    }

    @Override
    public void close() {
        try (transactions) {
            if (open != null) {
                // Given time, a producer aborts its transaction as it closes.
                open.writer.producer().close(ABORT_PATIENCE);
            }
        } finally {
            lanes.forEach(lane -> lane.writer.close());
        }
    }

    private Lane nextLane() {
        while (!free.isEmpty()) {
            Resting next = free.remove();
            if (System.nanoTime() - next.sinceNanos < LONGEST_REST.toNanos()) {
                return next.lane;
            }
            discard(next.lane);
        }
        return newLane();
    }

    private void discard(Lane lane) {
        lane.writer.close();
        lanes.remove(lane);
    }

    private Lane newLane() {
        String id = name + made++;
        Lane lane = new Lane(id, new TopicWriter(sink, rules, id));
        lanes.add(lane);
        lane.writer.producer().initTransactions();
        return lane;
    }
}
