package io.spaf.examples.face;

import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Tells what a person put in a folder from what their file manager left there. */
final class PictureFolder {
    private static final Set<String> CLUTTER = Set.of("thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r");

    private PictureFolder() {}

    static boolean isClutter(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return name.startsWith(".") || CLUTTER.contains(name.toLowerCase(Locale.ROOT));
    }

    /** The files and folders directly in a folder, sorted by name. */
    static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new ConfigurationException("There is no folder " + folder.toAbsolutePath() + ".");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !isClutter(entry.getFileName().toString()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new ConfigurationException("Cannot list the folder " + folder + ": " + e, e);
        }
    }
}
