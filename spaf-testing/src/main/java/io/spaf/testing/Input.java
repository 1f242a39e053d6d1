package io.spaf.testing;

import io.spaf.api.Headers;
import io.spaf.spi.Message;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The way into one source of a {@link TestDriver}. It is immutable, so {@code at} and the like return a new one. */
public final class Input<K extends @Nullable Object, V extends @Nullable Object> {
    private final TestDriver driver;
    private final Feed feed;
    private final @Nullable Integer partition;
    private final long timestamp;
    private final Headers headers;

    Input(TestDriver driver, Feed feed) {
        this(driver, feed, null, Message.NO_TIMESTAMP, Headers.NONE);
    }

    private Input(TestDriver driver, Feed feed, @Nullable Integer partition, long timestamp, Headers headers) {
        this.driver = driver;
        this.feed = feed;
        this.partition = partition;
        this.timestamp = timestamp;
        this.headers = headers;
    }

    /** Gives records that timestamp. Otherwise they have none, like the lines of a file. */
    public Input<K, V> at(Instant time) {
        return new Input<>(driver, feed, partition, time.toEpochMilli(), headers);
    }

    public Input<K, V> withHeaders(Headers given) {
        return new Input<>(driver, feed, partition, timestamp, given);
    }

    /** Puts records in that partition, from 0. Otherwise the key picks one, and a null key goes to the first. */
    public Input<K, V> partition(int index) {
        if (index < 0 || index >= feed.partitions()) {
            throw new IllegalArgumentException("The source '%s' has partitions 0 to %d, and not %d."
                    .formatted(feed.name(), feed.partitions() - 1, index));
        }
        return new Input<>(driver, feed, index, timestamp, headers);
    }

    /**
     * Runs a copy of the record through the topology.
     *
     * <p>A bounded source that feeds a table or a broadcast is preloaded: it is read in full before anything else. Its
     * records wait until the test does something else with the driver, and after that it takes no more.
     */
    public Input<K, V> push(K key, V value) {
        driver.push(
                feed, partition == null ? partitionOf(key) : partition, new Message<>(key, value, timestamp, headers));
        return this;
    }

    /** Moves the watermark of every partition up to that time, as later records would. */
    public void advanceEventTime(Instant watermark) {
        driver.advanceEventTime(feed, watermark);
    }

    /** Ends this source alone, which sends its final watermark. */
    public void end() {
        driver.end(feed);
    }

    /** Goes by the key's text, as the hash of an enum or an array differs from run to run. */
    private int partitionOf(@Nullable Object key) {
        return key == null
                ? 0
                : Math.floorMod(Arrays.deepToString(new Object[] {key}).hashCode(), feed.partitions());
    }
}
