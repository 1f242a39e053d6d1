package io.spaf.connectors.file;

import io.spaf.api.SpafException;
import io.spaf.spi.Split;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far a file has been read.
 *
 * @param offset the bytes that are done with, counted after decompression
 * @param lines the lines among them
 * @param fingerprint tells whether the file is still the one that was read: a checksum of some of those bytes, or the
 *     modification time of a file that is one record
 * @param withinLine whether the offset is inside a line that has been rejected for its length
 */
record Position(long offset, long lines, long fingerprint, boolean withinLine) {
    static final Position START = new Position(0, 0, 0, false);

    private static final String VERSION = "v1";
    private static final Pattern SAVED = Pattern.compile(VERSION + ":(\\d{1,18}):(\\d{1,18}):(-?\\d{1,18})(:within)?");

    static Position of(Split split) {
        Matcher saved = SAVED.matcher(split.position());
        if (!saved.matches()) {
            throw new SpafException("The saved position '" + split.position() + "' in " + split.id()
                    + " is damaged, or comes from a later release of SPAF.");
        }
        return new Position(
                Long.parseLong(saved.group(1)),
                Long.parseLong(saved.group(2)),
                Long.parseLong(saved.group(3)),
                saved.group(4) != null);
    }

    @Override
    public String toString() {
        return VERSION + ":" + offset + ":" + lines + ":" + fingerprint + (withinLine ? ":within" : "");
    }
}
