package io.spaf.runtime.exchange;

import io.spaf.api.Headers;
import io.spaf.spi.Message;

/**
 * A record, and the place of the source record that it was made from. One without a record is a time mark: it says that
 * its sender's event time has reached the watermark.
 *
 * @param origin the source and split in words that lead up to the offset. One string serves all records of a split
 * @param offset negative if the split has no offsets
 * @param watermark that of the record's own split, just before the record was read
 */
public record Envelope(Message<?, ?> message, String origin, long offset, long watermark) {
    /** The watermark before there is one. */
    public static final long DAWN = Long.MIN_VALUE;

    /** The watermark at the end of input. */
    public static final long END = Long.MAX_VALUE;

    private static final Message<?, ?> ACTIVE = new Message<>("active", null, 0, Headers.NONE);
    private static final Message<?, ?> IDLE = new Message<>("idle", null, 0, Headers.NONE);

    /** @param idle whether the sender expects no records for now, and so should hold nobody's time back */
    public static Envelope timeMark(long watermark, boolean idle) {
        return new Envelope(idle ? IDLE : ACTIVE, "", -1, watermark);
    }

    @SuppressWarnings("ReferenceEquality") // A user's record may be equal to a mark.
    public boolean isTimeMark() {
        return message == ACTIVE || message == IDLE;
    }

    @SuppressWarnings("ReferenceEquality") // As above.
    public boolean isIdleMark() {
        return message == IDLE;
    }

    /** Such as {@code 'Orders' at topic orders, partition 3, offset 17}. */
    public String position() {
        return offset < 0 ? origin : origin + " " + offset;
    }
}
