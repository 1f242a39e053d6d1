package io.spaf.runtime.job;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.zip.CRC32;

/** Turns the names that users choose into names that any file system, and any engine, takes. */
public final class FileNames {
    private static final int MAX_LENGTH = 60;

    private FileNames() {}

    /** Lower-case letters, digits and dashes. A name that had to be changed gets a hash, so it stays distinct. */
    public static String of(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        if (plain.equals(name) && name.length() <= MAX_LENGTH) {
            return name;
        }
        CRC32 hash = new CRC32();
        hash.update(name.getBytes(StandardCharsets.UTF_8));
        return "%s-%08x"
                .formatted(plain.substring(0, Math.min(plain.length(), MAX_LENGTH)), hash.getValue())
                .replaceFirst("^-+", "");
    }
}
