package io.spaf.testing;

import io.spaf.api.Node.SourceNode;
import io.spaf.api.Source;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitFinder;
import io.spaf.spi.SplitOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Takes the place of a source's own connector. A split's id is its partition, and its position the next offset. */
@SuppressWarnings("serial") // It never leaves the driver.
record FeedConnector(Feed feed) implements SourceConnector {
    /** The position of a split that is preloaded, and so is read to its end whatever has been released. */
    private static final String WHOLE = "whole";

    /** The feed's node with all its settings, but reading from the feed. */
    static SourceNode nodeOf(Feed feed) {
        Source<?, ?> own = feed.node.source();
        return new SourceNode(
                feed.name(),
                new Source<>(own.type(), own.block(), own.parallelism(), own.idleTimeout(), new FeedConnector(feed)),
                feed.node.time());
    }

    @Override
    public boolean bounded() {
        return feed.node.source().connector().bounded();
    }

    @Override
    public boolean replayable() {
        return feed.node.source().connector().replayable();
    }

    @Override
    public String identity() {
        return "records pushed to " + feed.name();
    }

    @Override
    public String locate(String splitId) {
        return "partition " + splitId + ", offset";
    }

    /** Only a preload asks, as the driver deals out the other splits itself. */
    @Override
    public SplitFinder openFinder(ConnectorContext context) {
        return known -> IntStream.range(0, feed.partitions())
                .mapToObj(partition -> new Split(String.valueOf(partition), WHOLE))
                .toList();
    }

    @Override
    public SourceReader openReader(ConnectorContext context) {
        List<Reading> readings = new ArrayList<>();
        return new SourceReader() {
            @Override
            public void add(Split split, SplitOutput output) {
                readings.add(new Reading(feed, split, output));
            }

            @Override
            public boolean poll(int limit) {
                return readings.stream().anyMatch(Reading::step);
            }
        };
    }

    private static final class Reading {
        private final Feed feed;
        private final SplitOutput output;
        private final int index;
        private final boolean whole;
        private int next;
        private boolean finished;

        Reading(Feed feed, Split split, SplitOutput output) {
            this.feed = feed;
            this.output = output;
            this.index = Integer.parseInt(split.id());
            this.whole = split.position().equals(WHOLE);
            this.next = whole ? 0 : Integer.parseInt(split.position());
        }

        /** Emits a record or reports the end, and returns whether it did either. */
        boolean step() {
            Feed.Partition partition = feed.partition(index);
            if (next < (whole ? partition.records.size() : partition.released)) {
                output.emit(next, feed.read(index, next));
                output.advance(String.valueOf(++next));
                return true;
            }
            if (!finished && (whole || feed.ended())) {
                finished = true;
                output.finish();
                return true;
            }
            return false;
        }
    }
}
