package io.spaf.connectors.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** What a gzip file holds. Damage is not thrown: it ends the stream, so that the lines before it can still be read. */
final class Gunzip extends InputStream {
    private static final byte[] MAGIC = {0x1f, (byte) 0x8b};
    private static final int TRAILER = 8;

    enum Damage {
        CUT_SHORT("is cut short"),
        STRAY_BYTES("is cut short, or followed by something else"),
        CORRUPT("is corrupt, and the lines just before this one may be wrong");

        final String words;

        Damage(String words) {
            this.words = words;
        }
    }

    private final SteadyInput file;
    private final int bufferSize;
    private @Nullable Members members;
    private @Nullable Damage damage;

    Gunzip(SteadyInput file, int bufferSize) {
        this.file = file;
        this.bufferSize = bufferSize;
    }

    static boolean recognises(SteadyInput file) throws IOException {
        return Arrays.equals(file.peek(0, MAGIC.length), MAGIC);
    }

    /** What ended the stream early, if anything has. */
    @Nullable
    Damage damage() {
        return damage;
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
        if (damage != null) {
            return -1;
        }
        try {
            members = members == null ? new Members() : members;
            int count = members.read(into, start, length);
            damage = count < 0 && members.leftData() ? Damage.STRAY_BYTES : null;
            return count;
        } catch (EOFException | ZipException e) {
            damage = e instanceof EOFException ? Damage.CUT_SHORT : Damage.CORRUPT;
            return -1;
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() throws IOException {
        if (members != null) {
            members.close();
        }
    }

    /** The JDK ends without a word at a member whose header is incomplete or wrong, whatever comes after it. */
    private final class Members extends GZIPInputStream {
        private long inflatedUpTo;

        Members() throws IOException {
            super(file, bufferSize);
        }

        @Override
        protected void fill() throws IOException {
            super.fill();
            inflatedUpTo = file.offset();
        }

        /** Whether the last member is followed by more than the zeros that some tools pad a file with. */
        boolean leftData() throws IOException {
            byte[] rest = file.peek(inflatedUpTo - inf.getRemaining() + TRAILER, bufferSize);
            return !Arrays.equals(rest, new byte[rest.length]);
        }
    }
}
