package io.spaf.flink;

import io.spaf.runtime.job.StoredFiles;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.runtime.checkpoint.Checkpoints;

/**
 * One start of a run. Flink resumes only from a path that it is given, so each start checkpoints into a folder of its
 * own, {@code attempt-N}, and begins at the newest checkpoint or savepoint of those before.
 *
 * @param uri this attempt's folder, as Flink takes it
 */
record Attempt(String uri, Optional<String> restoreFrom) {
    private static final String METADATA = "_metadata";
    private static final String PREFIX = "attempt-";

    /** Also deletes the attempts that have nothing left to give. */
    static Attempt next(Path runFolder) throws IOException {
        List<Path> newestFirst = children(runFolder, PREFIX + "\\d+").stream()
                .sorted(Comparator.comparingLong(Attempt::number).reversed())
                .toList();
        Optional<Path> restoreFrom = Optional.empty();
        for (Path attempt : newestFirst) {
            if (restoreFrom.isEmpty()) {
                restoreFrom = newestSnapshot(attempt);
                if (restoreFrom.isPresent()) {
                    checkReadable(restoreFrom.get());
                    continue;
                }
            }
            StoredFiles.deleteTree(attempt);
        }
        long number = newestFirst.isEmpty() ? 1 : number(newestFirst.get(0)) + 1;
        return new Attempt(uriOf(runFolder.resolve(PREFIX + number)), restoreFrom.map(Attempt::uriOf));
    }

    /** A savepoint is made by stopping, so it is the last. Flink renames {@code _metadata} into place when complete. */
    private static Optional<Path> newestSnapshot(Path attempt) throws IOException {
        return children(attempt, "chk-\\d+|savepoint-.*").stream()
                .filter(snapshot -> Files.exists(snapshot.resolve(METADATA)))
                .max(Comparator.comparingLong(
                        snapshot -> name(snapshot).startsWith("chk-") ? number(snapshot) : Long.MAX_VALUE));
    }

    /** Flink would find out too, but would name neither the file nor the way out. */
    private static void checkReadable(Path snapshot) {
        Path metadata = snapshot.resolve(METADATA);
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(metadata)))) {
            Checkpoints.loadCheckpointMetadata(in, Attempt.class.getClassLoader(), uriOf(snapshot));
        } catch (IOException | RuntimeException e) {
            throw StoredFiles.damaged(metadata, e);
        }
    }

    private static List<Path> children(Path folder, String pattern) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> name(child).matches(pattern)).toList();
        }
    }

    private static long number(Path path) {
        return Long.parseLong(name(path).replaceAll("\\D", ""));
    }

    private static String name(Path path) {
        return path.getFileName().toString();
    }

    /** Flink's own path class takes spaces and the like as they are, and would not undo a URI's escapes. */
    private static String uriOf(Path path) {
        return org.apache.flink.core.fs.Path.fromLocalFile(path.toFile()).toString();
    }
}
