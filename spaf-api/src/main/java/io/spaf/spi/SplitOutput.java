package io.spaf.spi;

import io.spaf.api.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Takes the records of one split, during {@link SourceReader#poll} only. The topology runs inside these calls: let
 * their exceptions pass.
 */
public interface SplitOutput {
    /** The offset of a record that is the whole split, or that has no number. */
    long NO_OFFSET = -1;

    /** Emits a record that the connector has decoded. The offset is for messages: see {@link SourceConnector#locate}. */
    void emit(long offset, Message<?, ?> message);

    /** Hands over a record that cannot be decoded, to be dealt with as {@code context.on-error} says. */
    void reject(long offset, Message<byte[], byte[]> raw, Exception cause);

    /** Reports where reading would go on, after all that has been emitted. */
    void advance(String position);

    /** Reports that the split has no more records. */
    void finish();

    /** Emits a value that has no key, timestamp or headers. */
    default void emit(long offset, @Nullable Object value) {
        emit(offset, new Message<>(null, value, Message.NO_TIMESTAMP, Headers.NONE));
    }

    /** Decodes a record and emits it, or else rejects it. */
    default void decode(long offset, Message<byte[], byte[]> raw, Codec keys, Codec values) {
        Message<?, ?> decoded;
        try {
            decoded = new Message<>(keys.decode(raw.key()), values.decode(raw.value()), raw.timestamp(), raw.headers());
        } catch (RuntimeException e) {
            reject(offset, raw, e);
            return;
        }
        emit(offset, decoded);
    }
}
