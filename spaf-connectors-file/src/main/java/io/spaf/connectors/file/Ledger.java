package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A hidden list of the files that one instance has written under their keys, whose names do not show who wrote them. */
record Ledger(Path file) {
    static final String SUFFIX = ".files";

    private static final String VERSION = "v1";
    private static final Pattern LINE = Pattern.compile(VERSION + " (\\p{XDigit}{64}) (.+)", Pattern.DOTALL);

    /** A file's name within the folder, and the SHA-256 of its content. */
    record Entry(String name, String digest) {}

    /** Adds entries, and returns once they are on disk. */
    void add(List<Entry> entries) throws IOException {
        // The break comes first, to close a line that a crash left unfinished.
        String lines = entries.stream()
                .map(entry -> "\n" + VERSION + " " + entry.digest() + " " + entry.name())
                .collect(Collectors.joining());
        Files.writeString(file, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        OutputFolder.sync(file);
    }

    List<Entry> entries() throws IOException {
        return new String(Files.readAllBytes(file), UTF_8)
                .lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(line -> new Entry(line.group(2), line.group(1)))
                .toList();
    }

    static String digest(Path file) throws IOException {
        MessageDigest digest = sha256();
        try (InputStream content = new DigestInputStream(Files.newInputStream(file), digest)) {
            content.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static String digest(byte[] content) {
        return HexFormat.of().formatHex(sha256().digest(content));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}
