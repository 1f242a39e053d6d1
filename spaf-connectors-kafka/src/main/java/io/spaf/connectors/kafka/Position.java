package io.spaf.connectors.kafka;

import io.spaf.api.SpafException;
import io.spaf.spi.Split;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;

/**
 * A {@link Split} taken apart. Its id is {@code TOPIC-PARTITION}, and its position {@code 1 TOPIC_ID OFFSET END}, where
 * 1 is the version of this layout.
 *
 * @param topicId tells the topic from a later one of the same name, in which the offset would mean something else
 * @param offset of the next record to read
 * @param end the offset at which a bounded read stops, or {@link #ENDLESS}
 */
record Position(TopicPartition partition, String topicId, long offset, long end) {
    static final long ENDLESS = Long.MAX_VALUE;

    private static final Pattern LAYOUT = Pattern.compile("1 (\\S+) (\\d+) (\\d+|-)");

    static Position of(Split split) {
        Matcher fields = LAYOUT.matcher(split.position());
        if (!fields.matches()) {
            throw new SpafException("The saved position '" + split.position() + "' of " + split.id()
                    + " is not one that this release of the Kafka connector can read.");
        }
        return new Position(
                partition(split.id()),
                fields.group(1),
                Long.parseLong(fields.group(2)),
                fields.group(3).equals("-") ? ENDLESS : Long.parseLong(fields.group(3)));
    }

    static TopicPartition partition(String splitId) {
        int dash = splitId.lastIndexOf('-');
        return new TopicPartition(splitId.substring(0, dash), Integer.parseInt(splitId.substring(dash + 1)));
    }

    static String splitId(TopicPartition partition) {
        return partition.topic() + "-" + partition.partition();
    }

    Position at(long next) {
        return new Position(partition, topicId, next, end);
    }

    boolean finished() {
        return offset >= end;
    }

    String text() {
        return "1 " + topicId + " " + offset + " " + (end == ENDLESS ? "-" : String.valueOf(end));
    }

    Split split() {
        return new Split(splitId(partition), text());
    }
}
