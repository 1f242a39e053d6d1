package io.spaf.examples.face;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The demo's output folder. Before a run, it notes which pictures that run will write. So the next run can tell those
 * from the user's files, however this one ends.
 */
final class DemoFolder {
    private final Path root;
    private final Path hidden;
    private final Path written;

    DemoFolder(Path root) {
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw new ConfigurationException("The output folder " + root + " is a file.");
        }
        this.root = root;
        this.hidden = root.resolve(".face-demo");
        this.written = hidden.resolve("written-v1");
    }

    Path photos() {
        return root.resolve("photos");
    }

    Path matches() {
        return root.resolve("matches");
    }

    /** A place for the demo's own use, cleared of what an earlier run left there. */
    Path scratch(String name) throws IOException {
        Path folder = hidden.resolve(name);
        if (Files.exists(folder)) {
            try (Stream<Path> tree = Files.walk(folder)) {
                delete(tree.sorted(Comparator.reverseOrder()).toList());
            }
        }
        return folder;
    }

    /**
     * Deletes the last run's output, and notes the names of the pictures to come.
     *
     * @throws ConfigurationException with nothing deleted, if the output would share a folder with other files
     */
    void clearFor(List<String> names, List<Path> inputs) throws IOException {
        for (Path input : inputs) {
            if (Files.exists(photos()) && Files.isSameFile(input, photos())) {
                throw new ConfigurationException(
                        "The marked pictures would replace those in " + input + ". Choose another output folder.");
            }
        }
        boolean ranBefore = Files.exists(written);
        Set<String> earlier = ranBefore ? Set.copyOf(Files.readAllLines(written)) : Set.of();
        List<Path> output = new ArrayList<>(onlyOurs(photos(), earlier::contains));
        output.addAll(onlyOurs(matches(), name -> ranBefore && name.startsWith("part-") && name.endsWith(".jsonl")));
        delete(output);
        Files.createDirectories(hidden);
        Files.write(written, names);
    }

    /** One JSON object for each picture, sorted by its name. */
    List<Config> readMatches() throws IOException {
        List<Config> matches = new ArrayList<>();
        for (Path file : filesIn(matches())) {
            Files.readAllLines(file).forEach(line -> matches.add(ConfigFactory.parseString(line)));
        }
        matches.sort(Comparator.comparing(photo -> photo.getString("photo")));
        return matches;
    }

    private static List<Path> onlyOurs(Path folder, Predicate<String> isOurs) {
        List<Path> files = filesIn(folder);
        for (Path file : files) {
            if (!isOurs.test(file.getFileName().toString())) {
                throw new ConfigurationException("The demo replaces what is in " + folder + ", but it did not write "
                        + file.getFileName() + ". Move that away, or choose another output folder.");
            }
        }
        return files;
    }

    private static List<Path> filesIn(Path folder) {
        return Files.exists(folder) ? PictureFolder.list(folder) : List.of();
    }

    private static void delete(List<Path> files) throws IOException {
        for (Path file : files) {
            Files.delete(file);
        }
    }
}
