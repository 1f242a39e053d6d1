package io.spaf.examples.face;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The demo's output folder. */
record DemoFolder(Path root) {

    DemoFolder {
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw new ConfigurationException("The output folder " + root + " is a file.");
        }
    }

    Path photos() {
        return root.resolve("photos");
    }

    Path matches() {
        return root.resolve("matches");
    }

    boolean isOutput(Path folder) {
        return isSame(folder, photos()) || isSame(folder, matches());
    }

    /** A hidden place for the demo's own use, cleared of what an earlier run left there. */
    Path scratch(String name) throws IOException {
        Path folder = root.resolve(".face-demo").resolve(name);
        if (Files.exists(folder)) {
            try (Stream<Path> tree = Files.walk(folder)) {
                for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        return folder;
    }

    /** Refuses to mix the marked pictures in with the originals, or to have them pass for a person of the gallery. */
    void checkApartFrom(Path gallery, Path originals) {
        if (isOutput(originals) || isOutput(gallery) || isWithin(gallery)) {
            throw new ConfigurationException("The marked pictures would go to " + photos()
                    + ", among the pictures that the demo reads. Choose another output folder.");
        }
    }

    /** One JSON object for each picture, sorted by its name. */
    List<Config> readMatches() throws IOException {
        List<Config> matches = new ArrayList<>();
        try (DirectoryStream<Path> parts = Files.newDirectoryStream(matches(), "part-*.jsonl")) {
            for (Path part : parts) {
                Files.readAllLines(part).forEach(line -> matches.add(ConfigFactory.parseString(line)));
            }
        }
        matches.sort(Comparator.comparing(photo -> photo.getString("photo")));
        return matches;
    }

    private boolean isWithin(Path folder) {
        return Stream.iterate(root.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
                .anyMatch(parent -> isSame(parent, folder));
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
