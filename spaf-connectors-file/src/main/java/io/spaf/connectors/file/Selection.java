package io.spaf.connectors.file;

import io.spaf.api.ConfigurationException;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Which files a source reads.
 *
 * @param pattern a glob that the names of a folder's files must match
 * @param blame the words that start a message about the path: its place in the configuration, and its key
 */
record Selection(String path, boolean recursive, String pattern, String blame) implements Serializable {
    private static final Pattern DOWNLOADING = Pattern.compile("(?s).*\\.(part|filepart|crdownload)");

    static Selection of(Settings settings) {
        Selection selection = new Selection(
                FileNames.configured(settings),
                settings.flag("recursive", true),
                settings.string("pattern", "*"),
                String.valueOf(settings.invalid("path", "").getMessage()));
        try {
            selection.matcher();
        } catch (IllegalArgumentException e) {
            throw settings.invalid("pattern", "is not a pattern such as \"*.csv\": " + e.getMessage());
        }
        if (selection.pattern.contains("/")) {
            throw settings.invalid("pattern", "is matched with the names of files, so it cannot hold a '/'.");
        }
        return selection;
    }

    void check() {
        Path root = FileNames.path(path);
        if (!Files.exists(root)) {
            throw new ConfigurationException(blame + "there is no file or folder " + path + "."
                    + (path.contains("*") ? " To pick files by name, give their folder here and set 'pattern'." : ""));
        }
        if (!Files.isDirectory(root) && !Files.isRegularFile(root)) {
            throw new ConfigurationException(
                    blame + path + " is neither a file nor a folder. The console source reads from a pipe.");
        }
    }

    /** The absolute paths of the files that are there now. */
    List<String> files(String runId, boolean watch) {
        Path root = FileNames.path(path);
        if (Files.isRegularFile(root)) {
            return List.of(path);
        }
        PathMatcher included = matcher();
        try {
            return Listing.of(root, recursive, runId).stream()
                    .filter(file -> included.matches(file.getFileName()))
                    .map(this::spell)
                    .filter(file -> !(watch && DOWNLOADING.matcher(file).matches()))
                    .toList();
        } catch (IOException e) {
            throw new ConfigurationException(blame + path + " cannot be listed: " + e, e);
        }
    }

    private String spell(Path file) {
        String text = FileNames.text(file);
        if (!FileNames.path(text).equals(file)) {
            throw new ConfigurationException(blame + "the name of " + text + " is not UTF-8. Rename the file.");
        }
        return text;
    }

    private PathMatcher matcher() {
        return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
    }
}
