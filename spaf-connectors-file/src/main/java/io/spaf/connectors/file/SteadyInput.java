package io.spaf.connectors.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/**
 * The bytes of an open file, which notices when the file is cut short or written over between two reads. Otherwise the
 * start of an old line would be joined to the end of a new one. Closing it leaves the file open.
 */
final class SteadyInput extends InputStream {
    private static final int OVERLAP = 512;

    private final FileChannel file;
    private final long end;
    private byte[] lastRead = {};
    private long offset;

    /** Reads from the start of the file up to {@code end}. */
    SteadyInput(FileChannel file, long end) {
        this.file = file;
        this.end = end;
    }

    /** Bytes from anywhere in the file, or as many of them as there are. */
    byte[] peek(long start, int count) throws IOException {
        return bytesAt(start, (int) Math.min(count, end - start));
    }

    /** Where the next read starts. */
    long offset() {
        return offset;
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
        if (length == 0 || offset >= end) {
            return length == 0 ? 0 : -1;
        }
        int count = file.read(ByteBuffer.wrap(into, start, (int) Math.min(length, end - offset)), offset);
        if (!Arrays.equals(lastRead, bytesAt(offset - lastRead.length, lastRead.length))) {
            throw new FileChangedException();
        }
        if (count > 0) {
            offset += count;
            lastRead = Arrays.copyOfRange(into, start + Math.max(0, count - OVERLAP), start + count);
        }
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public long skip(long count) {
        long skipped = Math.min(count, end - offset);
        offset += skipped;
        lastRead = new byte[0];
        return skipped;
    }

    /** Gzip asks this to learn whether another member follows. */
    @Override
    public int available() throws IOException {
        return offset < Math.min(end, file.size()) ? 1 : 0;
    }

    private byte[] bytesAt(long start, int count) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(count);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, start + bytes.position()) < 0) {
                return Arrays.copyOf(bytes.array(), bytes.position());
            }
        }
        return bytes.array();
    }
}
