package io.spaf.connectors.file;

import io.spaf.api.Headers;
import io.spaf.api.SpafException;
import io.spaf.spi.Message;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Cuts bytes into lines and, unlike a {@code Reader}, knows at which byte each one ends. A record is the one or more
 * lines that were taken since the last {@link #endRecord}.
 */
final class LineScanner {
    /** A position's fingerprint covers this many bytes at the start of the file, and as many before the position. */
    private static final int WINDOW = 4096;

    private final String file;
    private final InputStream input;
    private final TextFile.Options options;
    private final boolean openEnded;
    private final Encoding encoding;

    private byte[] buffer;
    private long bufferOffset;
    private int filled;
    private boolean exhausted;
    private byte @Nullable [] head;

    private int recordStart;
    private int lineEnd;
    private int next;
    private long linesDone;
    private int linesInRecord;
    private boolean garbled;

    /** If the input is {@code openEnded}, a last line that has no line break is left alone. */
    LineScanner(String file, InputStream input, int bufferSize, TextFile.Options options, boolean openEnded)
            throws IOException {
        this.file = file;
        this.input = input;
        this.options = options;
        this.openEnded = openEnded;
        buffer = new byte[bufferSize];
        filled = input.readNBytes(buffer, 0, Encoding.SAMPLE);
        encoding = options.charset().forFile(Arrays.copyOf(buffer, filled));
        next = encoding.markLength();
        recordStart = next;
    }

    /** Adds a line to the record and returns it without its break, or returns null if there is no whole line left. */
    @Nullable
    String nextLine() throws IOException {
        int width = encoding.width();
        int searched = 0;
        while (true) {
            int end = encoding.findBreak(buffer, next + searched, filled);
            if (end - recordStart > options.limit().bytes()) {
                throw tooLong();
            }
            int after = end + width;
            if (after <= filled && encoding.isLineFeed(buffer, end)) {
                return take(end, after);
            }
            if (after + width <= filled) {
                return take(end, encoding.isLineFeed(buffer, after) ? after + width : after);
            }
            if (exhausted) {
                return openEnded || next == filled ? null : take(after == filled ? end : filled, filled);
            }
            searched = end - next;
            fill();
        }
    }

    private String take(int end, int after) {
        String line = new String(buffer, next, end - next, encoding.charset());
        // That constructor is much faster than a strict decoder, and leaves this mark wherever it met a bad byte.
        garbled |= line.indexOf('\uFFFD') >= 0 && !isWellFormed(end);
        lineEnd = end;
        next = after;
        linesInRecord++;
        return line;
    }

    private boolean isWellFormed(int end) {
        try {
            encoding.charset().newDecoder().decode(ByteBuffer.wrap(buffer, next, end - next));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    /** The break that ended the line just taken. */
    String lineBreak() {
        return new String(buffer, lineEnd, next - lineEnd, encoding.charset());
    }

    /** The number of the record's first line, from 1. */
    long lineNumber() {
        return linesDone + 1;
    }

    /** Throws if the record has bytes that are not text. */
    void checkCharset() {
        if (garbled) {
            throw new SpafException("The bytes are not " + encoding.charset() + " text. Set '"
                    + options.charset().setting() + "' to the file's character set, such as windows-1252.");
        }
    }

    /** Rejects the record, with its bytes as they are in the file. */
    void reject(SplitOutput output, RuntimeException cause) {
        byte[] raw = Arrays.copyOfRange(buffer, recordStart, lineEnd);
        output.reject(lineNumber(), new Message<>(null, raw, Message.NO_TIMESTAMP, Headers.NONE), cause);
    }

    /** An error at this record that keeps the rest of the file from being read. */
    SpafException fatal(String problem) {
        return new SpafException(file + ", line " + lineNumber() + ": " + problem);
    }

    private SpafException tooLong() {
        return fatal(
                linesInRecord == 0
                        ? "The line is longer than " + options.limit() + "."
                        : "The row is longer than " + options.limit() + ". Is a closing quote missing?");
    }

    void endRecord() {
        recordStart = next;
        linesDone += linesInRecord;
        linesInRecord = 0;
        garbled = false;
    }

    boolean isOpenEnded() {
        return openEnded;
    }

    /** Whether bytes have been read that are not part of an ended record. */
    boolean hasLeftover() {
        return recordStart < filled;
    }

    /** The position after the last record that was ended. */
    Position position() {
        long offset = bufferOffset + recordStart;
        int window = (int) Math.min(WINDOW, offset);
        CRC32C checksum = new CRC32C();
        checksum.update(head == null ? buffer : head, 0, window);
        checksum.update(buffer, recordStart - window, window);
        return new Position(offset, linesDone, checksum.getValue());
    }

    /** Goes forward to a position, and says whether this is the file that it was taken in. If not, this is spent. */
    boolean skipTo(Position target) throws IOException {
        if (target.offset() < bufferOffset + recordStart) {
            return false;
        }
        while (bufferOffset + filled < target.offset()) {
            if (exhausted) {
                return false;
            }
            recordStart = filled;
            long gap = target.offset() - WINDOW - (bufferOffset + filled);
            if (gap > 0 && filled >= WINDOW) {
                discard(filled);
                bufferOffset += input.skip(gap);
            }
            fill();
        }
        next = (int) (target.offset() - bufferOffset);
        endRecord();
        linesDone = target.lines();
        return position().equals(target);
    }

    private void fill() throws IOException {
        if (recordStart > WINDOW) {
            discard(recordStart - WINDOW);
        }
        if (filled > buffer.length / 2) {
            long ample = 2L * WINDOW + options.limit().bytes();
            buffer = Arrays.copyOf(buffer, (int) Math.max(buffer.length, Math.min(2L * buffer.length, ample)));
        }
        int count = input.read(buffer, filled, Math.min(buffer.length - filled, 1 << 16));
        exhausted = count < 0;
        filled += Math.max(count, 0);
    }

    private void discard(int count) {
        if (head == null) {
            head = Arrays.copyOf(buffer, WINDOW);
        }
        System.arraycopy(buffer, count, buffer, 0, filled - count);
        bufferOffset += count;
        filled -= count;
        recordStart -= count;
        next -= count;
    }
}
