package io.spaf.runtime.exchange;

import io.spaf.spi.Message;

/**
 * A record, and the place of the source record that it was made from.
 *
 * @param origin the source and split in words that lead up to the offset. One string serves all records of a split
 * @param offset negative if the split has no offsets
 */
public record Envelope(Message<?, ?> message, String origin, long offset) {

    /** Such as {@code 'Orders' at topic orders, partition 3, offset 17}. */
    public String position() {
        return offset < 0 ? origin : origin + " " + offset;
    }
}
