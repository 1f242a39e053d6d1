package io.spaf.runtime.standalone;

import io.spaf.runtime.job.StoredFiles;
import io.spaf.runtime.stage.SplitProgress;
import io.spaf.spi.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The folder of one source's positions. Each start of a run is an attempt, which writes all the splits that it begins
 * with to {@code ATTEMPT-0.json}. Its reader N then keeps {@code ATTEMPT-(N+1).json}. Later files beat earlier ones.
 *
 * <p>Until a reader has saved something there is no checkpoint, so the first attempt's opening file is a hidden one.
 */
record PositionFiles(Path folder) {
    private static final int VERSION = 1;
    private static final String FIRST_OPENING = ".1-0.json";

    /** The files to resume from, oldest first. Empty if no reader has saved anything. */
    List<Path> list() throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            List<Path> found = files.filter(file -> name(file).matches("\\.?\\d+-\\d+\\.json"))
                    .sorted(Comparator.comparingInt(PositionFiles::attemptOf).thenComparing(PositionFiles::isReaders))
                    .toList();
            return found.stream().allMatch(file -> name(file).equals(FIRST_OPENING)) ? List.of() : found;
        }
    }

    Path opening(int attempt) {
        return folder.resolve(attempt == 1 ? FIRST_OPENING : attempt + "-0.json");
    }

    Path ofReader(int attempt, int instance) {
        return folder.resolve(attempt + "-" + (instance + 1) + ".json");
    }

    static int attemptOf(Path file) {
        return Integer.parseInt(name(file).replaceAll("^\\.|-.*", ""));
    }

    /** The splits of these files by id, in the order in which they were found. */
    static Map<String, SplitProgress> read(List<Path> files) throws IOException {
        Map<String, SplitProgress> splits = new LinkedHashMap<>();
        for (Path file : files) {
            for (Entry entry : StoredFiles.read(file, VERSION, Content.class).splits) {
                splits.put(
                        entry.id, new SplitProgress(new Split(entry.id, entry.position), entry.finished, entry.latest));
            }
        }
        return splits;
    }

    static void write(Path file, Collection<SplitProgress> splits) throws IOException {
        List<Entry> entries = splits.stream()
                .map(each -> new Entry(each.split().id(), each.split().position(), each.finished(), each.latest()))
                .toList();
        StoredFiles.write(file, VERSION, new Content(entries));
    }

    private static boolean isReaders(Path file) {
        return !name(file).endsWith("-0.json");
    }

    private static String name(Path file) {
        return file.getFileName().toString();
    }

    record Content(List<Entry> splits) {}

    record Entry(String id, String position, boolean finished, long latest) {}
}
