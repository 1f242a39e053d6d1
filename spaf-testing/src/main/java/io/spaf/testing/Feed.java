package io.spaf.testing;

import io.spaf.api.Node.SourceNode;
import io.spaf.api.ProcessorContext;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.spi.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What a test has pushed into one source. Like a broker's log, it outlives a restart. */
final class Feed {
    final SourceNode node;
    private final Copier copier = new Copier();
    private final List<Partition> partitions = new ArrayList<>();
    private boolean ended;

    Feed(SourceNode node, int partitionCount) {
        this.node = node;
        while (partitions.size() < partitionCount) {
            partitions.add(new Partition());
        }
    }

    static Message<?, ?> copy(Message<?, ?> message, Copier copier) {
        return new Message<>(
                copier.copy(message.key()), copier.copy(message.value()), message.timestamp(), message.headers());
    }

    String name() {
        return node.name();
    }

    int partitions() {
        return partitions.size();
    }

    Partition partition(int index) {
        return partitions.get(index);
    }

    void append(int partition, Message<?, ?> message) {
        if (ended) {
            throw new IllegalStateException("The source '" + name() + "' has ended, and takes no more records.");
        }
        partition(partition).records.add(copy(message, copier));
    }

    /** Lets the job see one more record of a partition. */
    void release(int partition) {
        partition(partition).released++;
    }

    /** A copy, as a preloaded record is read several times. */
    Message<?, ?> read(int partition, int offset) {
        return copy(partition(partition).records.get(offset), copier);
    }

    void end() {
        ended = true;
    }

    boolean ended() {
        return ended;
    }

    /** The event time that a partition must have seen to have that watermark. */
    long latestFor(Instant watermark) {
        Duration disorder = node.time().disorder();
        if (disorder == null) {
            throw new IllegalStateException(
                    ("The source '%s' states no disorder, so its event time moves only at the end"
                                    + " of input. End it, or give it an EventTime with a disorder.")
                            .formatted(name()));
        }
        Instant latest = watermark.plus(disorder);
        if (!latest.isBefore(ProcessorContext.END_OF_TIME)) {
            throw new IllegalArgumentException(
                    "Event time cannot advance to " + watermark + ". End the input instead.");
        }
        return latest.toEpochMilli();
    }

    Contents contents() {
        return new Contents(partitions.stream().map(Partition::copy).toList(), ended);
    }

    void restore(Contents contents) {
        partitions.clear();
        contents.partitions.forEach(partition -> partitions.add(partition.copy()));
        ended = contents.ended;
    }

    /** The records of one partition, and how far the job has got with them. */
    static final class Partition {
        final List<Message<?, ?>> records = new ArrayList<>();
        int released;
        int position;
        long latestTime = Envelope.DAWN;

        private Partition copy() {
            Partition copy = new Partition();
            copy.records.addAll(records);
            copy.released = released;
            copy.position = position;
            copy.latestTime = latestTime;
            return copy;
        }
    }

    /** A feed as a snapshot keeps it. */
    record Contents(List<Partition> partitions, boolean ended) {}

    /** Stands for the next record of a partition that has not been released. */
    record Turn(String source, int partition) {}
}
