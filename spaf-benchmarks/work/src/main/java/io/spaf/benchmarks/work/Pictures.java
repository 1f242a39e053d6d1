package io.spaf.benchmarks.work;

import java.nio.ByteBuffer;
import java.util.Random;
import java.util.zip.CRC32C;

/** Stands for compressed pictures. The work on each is light, so that the cost of moving it shows. */
public final class Pictures {
    private static final byte[] NOISE = new byte[200_000];

    static {
        new Random(1).nextBytes(NOISE);
    }

    private Pictures() {}

    public static byte[] take(long number) {
        Progress.note(number);
        return ByteBuffer.wrap(NOISE.clone()).putLong(number).array();
    }

    /** A line of output. */
    public static String inspect(byte[] picture) {
        CRC32C checksum = new CRC32C();
        checksum.update(picture);
        return ByteBuffer.wrap(picture).getLong() + " " + checksum.getValue();
    }
}
