package io.spaf.spi;

import com.typesafe.config.Config;
import java.io.Serializable;

/**
 * The most bytes that one record may have.
 *
 * @param setting the full key of the setting that says so
 */
public record SizeLimit(int bytes, String setting) implements Serializable {
    /** The key of the limit, in the block of any connector that has one. */
    public static final String KEY = "max-record-size";

    /** The default, where a connector has no reason for another. */
    public static final int USUAL_BYTES = 16 << 20;

    private static final int HIGHEST = 1 << 30;

    public static SizeLimit of(Settings block, int fallbackBytes) {
        long bytes = block.find(KEY, Config::getBytes).orElse((long) fallbackBytes);
        if (bytes < 1 || bytes > HIGHEST) {
            throw block.invalid(KEY, "must be between 1 byte and 1GiB.");
        }
        return new SizeLimit((int) bytes, block.pathOf(KEY));
    }

    /**
     * The cause to {@linkplain SplitOutput#reject reject} a record with, whose bytes have been cut at the limit.
     *
     * @param record what it is: {@code The line}
     */
    public RecordCutException cut(String record) {
        return new RecordCutException(record + " is longer than " + this + ", and was cut there.");
    }

    /** Says what is wrong with a whole record of that size. */
    public String excess(long size) {
        return "The record has " + size + " bytes, which is more than " + this + ".";
    }

    @Override
    public String toString() {
        return "the " + bytes + " bytes that '" + setting + "' allows";
    }
}
