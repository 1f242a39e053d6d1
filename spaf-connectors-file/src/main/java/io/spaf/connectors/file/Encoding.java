package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.Settings;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The character set of one file, and how it spells the ends of lines. */
final class Encoding {
    /** The bytes at the start of a file that {@link Choice#forFile} needs. */
    static final int SAMPLE = 4;

    /** UTF-8 without a byte-order mark, which is what sinks write. */
    static final Encoding PLAIN = new Encoding(UTF_8, new byte[0], false);

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final List<Encoding> MARKED = Stream.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
            .map(name -> new Encoding(Charset.forName(name), "\uFEFF".getBytes(Charset.forName(name)), false))
            .toList();

    /** The character set that the configuration names, and the full key of that setting. */
    record Choice(String name, String setting) implements Serializable {
        static Choice of(Settings settings) {
            String name = settings.string("charset", "UTF-8");
            try {
                if (Charset.forName(name).canEncode()) {
                    return new Choice(name, settings.pathOf("charset"));
                }
                throw settings.invalid("charset", "'" + name + "' is not supported.");
            } catch (IllegalArgumentException e) {
                throw settings.invalid(
                        "charset", "'" + name + "' is not a character set, as UTF-8 and windows-1252 are.");
            }
        }

        /** The encoding of a file that starts with these bytes. A byte-order mark beats the setting. */
        Encoding forFile(byte[] start) {
            for (Encoding marked : MARKED) {
                if (holds(start, 0, start.length, marked.mark)) {
                    return marked;
                }
            }
            Encoding encoding = new Encoding(Charset.forName(name), new byte[0], false);
            // Latin letters in UTF-16 are valid UTF-8 too, with a zero byte beside each.
            if (encoding.width() == 1 && new String(start, ISO_8859_1).matches("([^\0]\0){2}|(\0[^\0]){2}")) {
                return new Encoding(start[0] == 0 ? UTF_16BE : UTF_16LE, new byte[0], true);
            }
            return encoding;
        }

        /** What to do about a line that cannot be read as text. */
        String advice(Encoding encoding) {
            return encoding.guess
                    ? "The file looks like UTF-16, not " + name + ". Set '" + setting + "' to " + encoding.charset + "."
                    : "The bytes are not " + encoding.charset + " text. Set '" + setting
                            + "' to the file's character set, such as windows-1252.";
        }
    }

    private final Charset charset;
    private final byte[] mark;
    private final boolean guess;
    private final byte[] lineFeed;
    private final byte[] carriageReturn;

    private Encoding(Charset charset, byte[] mark, boolean guess) {
        this.charset = charset;
        this.mark = mark;
        this.guess = guess;
        this.lineFeed = spell("\n");
        this.carriageReturn = spell("\r");
    }

    /** The bytes of a character, without the byte-order mark that some character sets put before any text. */
    private byte[] spell(String character) {
        byte[] twice = character.repeat(2).getBytes(charset);
        return Arrays.copyOfRange(twice, character.getBytes(charset).length, twice.length);
    }

    Charset charset() {
        return charset;
    }

    /** Whether the file only looks like it, which is enough to find the lines that are to be rejected. */
    boolean isGuess() {
        return guess;
    }

    int markLength() {
        return mark.length;
    }

    /** The bytes in a line feed or a carriage return. */
    int width() {
        return lineFeed.length;
    }

    boolean isLineFeed(byte[] bytes, int at) {
        return width() == 1 ? bytes[at] == lineFeed[0] : holds(bytes, at, bytes.length, lineFeed);
    }

    /** Where the first line feed or carriage return is, or else where less than a character is left. */
    int findBreak(byte[] bytes, int from, int to) {
        int at = from;
        if (width() == 1) {
            long feeds = ONES * Byte.toUnsignedInt(lineFeed[0]);
            long returns = ONES * Byte.toUnsignedInt(carriageReturn[0]);
            for (; at <= to - Long.BYTES; at += Long.BYTES) {
                long word = (long) WORDS.get(bytes, at);
                long found = zeroBytes(word ^ feeds) | zeroBytes(word ^ returns);
                if (found != 0) {
                    return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
                }
            }
            while (at < to && bytes[at] != lineFeed[0] && bytes[at] != carriageReturn[0]) {
                at++;
            }
            return at;
        }
        while (at + width() <= to && !holds(bytes, at, to, lineFeed) && !holds(bytes, at, to, carriageReturn)) {
            at += width();
        }
        return at;
    }

    /** Sets the top bit of the lowest byte that is zero, and of none below it. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & (ONES << 7);
    }

    private static boolean holds(byte[] bytes, int at, int end, byte[] wanted) {
        return at + wanted.length <= end && Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length);
    }
}
