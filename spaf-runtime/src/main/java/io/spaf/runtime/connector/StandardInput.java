package io.spaf.runtime.connector;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * The lines of standard input, to be had without blocking. A read of it cannot be cancelled, so one thread reads it for
 * all the readers that this JVM will ever open.
 */
final class StandardInput {
    private static final int MAX_LINE_BYTES = 64 * 1024 * 1024;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private static @Nullable StandardInput current;

    private final InputStream stream;
    private final BlockingQueue<List<Line>> chunks = new ArrayBlockingQueue<>(16);
    private final Deque<Line> ready = new ArrayDeque<>();
    private long lines;
    private volatile boolean atEnd;
    private volatile @Nullable IOException failure;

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

    /** The next line, if one has arrived. */
    synchronized @Nullable Line poll() {
        List<Line> chunk = ready.isEmpty() ? chunks.poll() : null;
        if (chunk != null) {
            ready.addAll(chunk);
        }
        return ready.poll();
    }

    /** Whether every line has been taken, and no more will come. */
    synchronized boolean ended() throws IOException {
        boolean ended = atEnd && ready.isEmpty() && chunks.isEmpty();
        if (ended && failure != null) {
            throw failure;
        }
        return ended;
    }

    private void pump() {
        ByteArrayOutputStream partial = new ByteArrayOutputStream();
        byte[] buffer = new byte[64 * 1024];
        try {
            for (int length = stream.read(buffer); length >= 0; length = stream.read(buffer)) {
                List<Line> chunk = new ArrayList<>();
                int start = 0;
                for (int i = 0; i < length; i++) {
                    if (buffer[i] == '\n') {
                        partial.write(buffer, start, i - start);
                        chunk.add(take(partial));
                        start = i + 1;
                    }
                }
                partial.write(buffer, start, length - start);
                chunks.put(chunk);
                if (partial.size() > MAX_LINE_BYTES) {
                    throw new IOException("Line " + (lines + 1) + " of standard input is longer than 64 MB.");
                }
            }
            if (partial.size() > 0) {
                chunks.put(List.of(take(partial)));
            }
        } catch (IOException e) {
            failure = e;
        } catch (InterruptedException | OutOfMemoryError e) {
            failure = new IOException("Standard input could not be read to its end: " + e, e);
        } finally {
            atEnd = true;
        }
    }

    /** Ends a line, without the carriage return and the byte-order mark that Windows programs add. */
    private Line take(ByteArrayOutputStream partial) {
        byte[] bytes = partial.toByteArray();
        partial.reset();
        int mark = BYTE_ORDER_MARK.length;
        int from = lines == 0 && Arrays.equals(Arrays.copyOf(bytes, mark), BYTE_ORDER_MARK) ? mark : 0;
        int to = bytes.length > from && bytes[bytes.length - 1] == '\r' ? bytes.length - 1 : bytes.length;
        return new Line(++lines, to - from == bytes.length ? bytes : Arrays.copyOfRange(bytes, from, to));
    }

    @SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
    record Line(long number, byte[] bytes) {}
}
