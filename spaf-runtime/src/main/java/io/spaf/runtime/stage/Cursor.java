package io.spaf.runtime.stage;

import io.spaf.api.Headers;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.spi.Message;
import org.jspecify.annotations.Nullable;

/** What a stage knows about the record in hand. Steps share it, so that only the key and the value pass between them. */
final class Cursor {
    long timestamp = Message.NO_TIMESTAMP;
    Headers headers = Headers.NONE;

    /** The watermark of the record's own split. */
    long watermark;

    /** The stage's watermark as the record came in, which nothing made from it may be sent behind. */
    long floor;

    String origin = "";
    long offset;

    private final StageMeters meters;
    private boolean holding;
    private @Nullable RuntimeException failure;

    Cursor(StageMeters meters) {
        this.meters = meters;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a write barrier, and these seldom change.
    void begin(Envelope record, long stageWatermark) {
        floor = stageWatermark;
        watermark = record.watermark();
        timestamp = record.timestamp();
        offset = record.offset();
        if (headers != record.headers()) {
            headers = record.headers();
        }
        if (origin != record.origin()) {
            origin = record.origin();
        }
        holding = true;
    }

    /** Throws if the record failed anywhere, even if a processor on the way caught the exception. */
    void end() {
        holding = false;
        check();
    }

    void check() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Refuses a call from {@code init} or {@code close}, whose records no checkpoint would cover. */
    void requireRecord() {
        if (!holding) {
            throw new IllegalStateException("There is no record in hand: this can be used only during process().");
        }
    }

    /** A key and a value that were made from the record in hand. */
    Envelope wrap(@Nullable Object key, @Nullable Object value) {
        requireRecord();
        return new Envelope(key, value, timestamp, headers, origin, offset, watermark);
    }

    /** Fails the stage in a node's name, unless something further down has failed first. */
    RuntimeException blame(String node, Throwable cause) {
        if (failure != null) {
            return failure;
        }
        meters.of(node).errors++;
        return fail(Failures.onRecord(node, origin, offset, cause));
    }

    /** Fails the stage with an exception that needs no more words. */
    RuntimeException fail(RuntimeException exception) {
        if (failure == null) {
            failure = exception;
        }
        return failure;
    }
}
