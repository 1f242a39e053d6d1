package io.spaf.runtime.standalone;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.spaf.runtime.job.RunLease;
import io.spaf.runtime.job.StoredFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * One process's view of a board's folder. Every file has one writer, so nothing is locked. A note is a file that never
 * changes, which makes a poll one listing of the folder. Each process replaces its own file of counts.
 */
final class BoardFiles {
    private static final int VERSION = 1;
    private static final JsonMapper JSON =
            JsonMapper.builder().addModule(new JavaTimeModule()).build();

    private final Path folder;
    private final String process = UUID.randomUUID().toString();
    private final Set<Path> seen = new HashSet<>();
    private List<Counts> published = List.of();

    /** @param folder as given by {@link #create} */
    BoardFiles(Path folder) {
        this.folder = folder;
    }

    /** Makes the folder of a board, and deletes those of earlier starts. It outlasts the run's folder, so lies beside it. */
    static Path create(Path runFolder, String name) throws IOException {
        Path boards = runFolder.resolveSibling("boards");
        Path folder = Files.createDirectories(boards.resolve(runFolder.getFileName() + "." + name));
        for (Path other : list(boards, "*")) {
            if (!other.equals(folder)) {
                StoredFiles.deleteTree(other);
            }
        }
        return folder;
    }

    RunLease lease() {
        String runFolder = folder.getFileName().toString().split("\\.", 2)[0];
        return new RunLease(
                folder.resolveSibling("..").resolve(runFolder).normalize().toString());
    }

    synchronized void write(Note note) throws IOException {
        Path file = folder.resolve("note-%d-%s-%d.json".formatted(System.currentTimeMillis(), process, seen.size()));
        StoredFiles.write(file, VERSION, note);
        seen.add(file);
    }

    /** The notes that other processes have written since the last call, oldest first. */
    synchronized List<Note> readNew() throws IOException {
        List<Path> files = list(folder, "note-*");
        files.removeAll(seen);
        List<Note> notes = new ArrayList<>();
        for (Path file : files) {
            notes.add(StoredFiles.read(file, VERSION, Note.class));
        }
        seen.addAll(files);
        return notes;
    }

    synchronized void writeCounts(List<Counts> counts) throws IOException {
        if (!counts.equals(published)) {
            StoredFiles.write(ownCounts(), VERSION, new Text(JSON.writeValueAsString(counts)));
            published = counts;
        }
    }

    /** Those of all other processes, even of those that have died. */
    List<Counts> readCounts() throws IOException {
        List<Counts> all = new ArrayList<>();
        for (Path file : list(folder, "counts-*")) {
            if (!file.equals(ownCounts())) {
                all.addAll(List.of(JSON.readValue(StoredFiles.read(file, VERSION, Text.class).json, Counts[].class)));
            }
        }
        return all;
    }

    private Path ownCounts() {
        return folder.resolve("counts-" + process + ".json");
    }

    private static List<Path> list(Path folder, String glob) throws IOException {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            files.forEach(found::add);
        }
        found.sort(null);
        return found;
    }

    record Note(String key, String value) {}

    /** Text within the stored file, as a figure may be null, which a stored file's own fields may not. */
    record Text(String json) {}
}
