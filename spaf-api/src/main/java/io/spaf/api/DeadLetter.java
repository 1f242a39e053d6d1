package io.spaf.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that a node gave up on, as the sink {@code dead-letter} gets it. A source of the type {@code dead-letters}
 * feeds such records back in, and any source can read the letters themselves as this class.
 *
 * @param version that of this format, which is {@link #VERSION}
 * @param time when the node gave up
 * @param position the source record that this one was made from: {@code 'Orders' at topic t, partition 0, offset 7}
 * @param key the record's key as the node got it, spelt as {@code keyFormat} says
 * @param value its value, spelt as {@code valueFormat} says
 * @param timestamp the record's own time, in milliseconds since 1970
 */
public record DeadLetter(
        int version,
        Instant time,
        String node,
        Step step,
        String position,
        String error,
        int attempts,
        @Nullable String key,
        Encoding keyFormat,
        @Nullable String value,
        Encoding valueFormat,
        @Nullable Long timestamp,
        List<Field> headers) {
    public static final int VERSION = 1;

    public DeadLetter {
        if (version != VERSION) {
            throw new SpafException("This dead letter has format version " + version + ", but this SPAF reads version "
                    + VERSION + ". Use the release that wrote it, or a later one.");
        }
        headers = List.copyOf(headers);
    }

    public byte @Nullable [] keyBytes() {
        return keyFormat.decode(key);
    }

    /** If {@link Step#DECODING} failed, these are the bytes that the source read. */
    public byte @Nullable [] valueBytes() {
        return valueFormat.decode(value);
    }

    /** What the node was doing. */
    public enum Step {
        /** The record is past its source's size limit, and the letter holds only its beginning. */
        READING,
        DECODING,
        PROCESSING,
        WRITING
    }

    /** How a key or a value is spelt in a letter. */
    public enum Encoding {
        /** A string, or bytes from a source that are UTF-8. */
        TEXT,
        /** Bytes. */
        BASE64,
        /** Any other object. */
        JSON;

        /** The bytes that a spelling stands for. */
        public byte @Nullable [] decode(@Nullable String spelling) {
            if (spelling == null) {
                return null;
            }
            return this == BASE64 ? Base64.getDecoder().decode(spelling) : spelling.getBytes(UTF_8);
        }
    }

    /** One of the record's headers. */
    public record Field(String name, @Nullable String value, Encoding format) {
        public Header toHeader() {
            return new Header(name, format.decode(value));
        }
    }
}
