package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.Settings;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Turns paths into text and back. Names are taken to be UTF-8 and go by way of URIs, since under the POSIX locale, which
 * most containers have, Java cannot spell a name that is not ASCII.
 */
final class FileNames {
    private static final Pattern CLUTTER = Pattern.compile("(?is)\\..*|~\\$.*|thumbs\\.db|desktop\\.ini|lost\\+found");

    private FileNames() {}

    /** The block's {@code path}, made absolute so that it means the same on every worker. */
    static String configured(Settings settings) {
        String path = settings.path("path");
        if (path.isBlank()) {
            throw settings.invalid("path", "is empty.");
        }
        if (path.matches("(?s)\\p{Alpha}\\w+://.*")) {
            throw settings.invalid("path", "must be a path on this machine or on a mounted drive, not a URL.");
        }
        try {
            String expanded = path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
            return text(path(expanded).toAbsolutePath().normalize());
        } catch (IllegalArgumentException e) {
            throw settings.invalid("path", "is not a path: " + e.getMessage());
        }
    }

    /** Whether a name is hidden, or one of those that desktops leave behind. Such files are neither input nor output. */
    static boolean isHidden(String name) {
        return CLUTTER.matcher(name).matches();
    }

    static Path path(String text) {
        if (isSpelledAsIs(text)) {
            return Path.of(text);
        }
        String start = text.startsWith("/") ? "file://" : Path.of("").toUri().toString();
        return Path.of(URI.create(
                start + URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%2F", "/")));
    }

    /** An absolute path as text. */
    static String text(Path path) {
        String text = path.toString();
        return isSpelledAsIs(text) ? text : path.toUri().getPath().replaceFirst("/$", "");
    }

    /** The way from a folder to a file in it, with {@code /} between the steps. */
    static String relative(String folder, String file) {
        String separator = FileSystems.getDefault().getSeparator();
        return file.substring(folder.length() + (folder.endsWith(separator) ? 0 : 1))
                .replace(separator, "/");
    }

    private static boolean isSpelledAsIs(String text) {
        return text.chars().allMatch(c -> c < 128)
                || !FileSystems.getDefault().getSeparator().equals("/");
    }
}
