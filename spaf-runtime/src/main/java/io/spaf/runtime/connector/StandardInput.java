package io.spaf.runtime.connector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines of standard input, to be had without blocking. A read of it cannot be cancelled, so one thread reads it for
 * all the readers that this JVM will ever open.
 */
final class StandardInput {
    private static final int CHUNKS = 16;
    private static final int CHUNK_BYTES = 64 * 1024;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    /** Cut at single bytes, these would give lines that are garbled and may yet be valid UTF-8. */
    private static final Pattern NOT_LINES =
            Pattern.compile("\\xFF\\xFE|\\xFE\\xFF|\\x1F\\x8B|([^\0]\0){2}|(\0[^\0]){2}");

    private static @Nullable StandardInput current;

    private final InputStream stream;
    private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(CHUNKS);
    private volatile boolean atEnd;
    private volatile @Nullable IOException failure;

    private byte[] chunk = {};
    private int at;
    private ByteArrayOutputStream partial = new ByteArrayOutputStream();
    private long lines;
    private boolean afterReturn;

    /** Whether the line that is being read has been given already, cut at the limit. */
    private boolean passingOver;

    private StandardInput(InputStream stream) {
        this.stream = stream;
    }

    @SuppressWarnings("ReferenceEquality") // System.setIn may have put another stream in its place.
    static synchronized StandardInput current() {
        if (current == null || current.stream != System.in) {
            current = new StandardInput(System.in);
            Thread pump = new Thread(current::pump, "spaf-standard-input");
            pump.setDaemon(true);
            pump.start();
        }
        return current;
    }

    /** The next line, if it has arrived, or its first {@code limit} bytes as soon as it has more. */
    synchronized @Nullable Line poll(int limit) {
        for (int turn = 0; turn < CHUNKS * CHUNKS; turn++) {
            if (at == chunk.length) {
                boolean last = atEnd && failure == null;
                byte[] next = chunks.poll();
                if (next == null) {
                    return last && partial.size() > 0 ? take(limit) : null;
                }
                chunk = next;
                at = 0;
            }
            Line line = scan(limit);
            if (line != null) {
                return line;
            }
        }
        return null;
    }

    /** Whether every line has been taken, and no more will come. */
    synchronized boolean ended() throws IOException {
        boolean drained = atEnd && at == chunk.length && chunks.isEmpty();
        if (drained && failure != null) {
            throw failure;
        }
        return drained && partial.size() == 0;
    }

    /** Goes through the chunk as far as the next line break. */
    private @Nullable Line scan(int limit) {
        int start = afterReturn && chunk[at] == '\n' ? at + 1 : at;
        int end = start;
        while (end < chunk.length && chunk[end] != '\n' && chunk[end] != '\r') {
            end++;
        }
        boolean whole = end < chunk.length;
        afterReturn = whole && chunk[end] == '\r';
        at = whole ? end + 1 : end;
        if (passingOver) {
            passingOver = !whole;
            return null;
        }
        partial.write(chunk, start, end - start);
        if (!whole && partial.size() <= limit + BYTE_ORDER_MARK.length) {
            return null;
        }
        passingOver = !whole;
        return take(limit);
    }

    private Line take(int limit) {
        byte[] bytes = partial.toByteArray();
        if (bytes.length > CHUNK_BYTES) {
            partial = new ByteArrayOutputStream();
        }
        partial.reset();
        int mark = BYTE_ORDER_MARK.length;
        int from = lines == 0 && Arrays.equals(Arrays.copyOf(bytes, mark), BYTE_ORDER_MARK) ? mark : 0;
        int to = Math.min(bytes.length, from + limit);
        return new Line(
                ++lines, to - from == bytes.length ? bytes : Arrays.copyOfRange(bytes, from, to), to < bytes.length);
    }

    private void pump() {
        byte[] buffer = new byte[CHUNK_BYTES];
        try {
            int length = stream.read(buffer);
            if (NOT_LINES
                    .matcher(new String(buffer, 0, Math.max(length, 0), ISO_8859_1))
                    .lookingAt()) {
                throw new IOException("Standard input is UTF-16 or gzip, not UTF-8 text. Pipe it through iconv or"
                        + " gunzip, or use the file source, which reads both.");
            }
            for (; length >= 0; length = stream.read(buffer)) {
                if (length > 0) {
                    chunks.put(Arrays.copyOf(buffer, length));
                }
            }
        } catch (IOException e) {
            failure = e;
        } catch (InterruptedException | OutOfMemoryError e) {
            failure = new IOException("Standard input could not be read to its end: " + e, e);
        } finally {
            atEnd = true;
        }
    }

    /** @param cut whether the line goes on after these bytes */
    @SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
    record Line(long number, byte[] bytes, boolean cut) {
        boolean isBlank() {
            for (byte each : bytes) {
                if (each != ' ' && each != '\t') {
                    return false;
                }
            }
            return true;
        }
    }
}
