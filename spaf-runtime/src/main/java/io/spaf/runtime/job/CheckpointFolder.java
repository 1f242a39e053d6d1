package io.spaf.runtime.job;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.spaf.api.ConfigurationException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * An application's checkpoint folder, held by one job at a time. It decides whether a start resumes the last run or
 * begins a new one. It holds the {@link Manifest}, and a folder {@code run-ID} that is the engine's to fill.
 */
final class CheckpointFolder implements Closeable {
    /** Closing any channel to a file drops all of a process's locks on it, so this JVM must not open one twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path dir;
    private final FileChannel lock;
    private Manifest manifest;
    private boolean resumed;

    private CheckpointFolder(Path dir, FileChannel lock, Manifest manifest) {
        this.dir = dir;
        this.lock = lock;
        this.manifest = manifest;
    }

    /** @param starting the job that is starting, with the id that it gets if it begins a new run */
    static CheckpointFolder open(Path path, Manifest starting) throws IOException {
        Path dir = Files.createDirectories(path).toRealPath();
        if (!HELD.add(dir)) {
            throw inUse(dir);
        }
        CheckpointFolder folder;
        try {
            folder = new CheckpointFolder(dir, FileChannel.open(dir.resolve("lock"), CREATE, WRITE), starting);
        } catch (IOException e) {
            HELD.remove(dir);
            throw e;
        }
        try {
            folder.claim();
            return folder;
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    Path path() {
        return dir;
    }

    String runId() {
        return manifest.run();
    }

    /** Whether the run has a checkpoint to go on from. */
    boolean resumed() {
        return resumed;
    }

    Path engineFolder() {
        return engineFolder(manifest);
    }

    /** Ends the run, so that the next start begins a new one. */
    void finish() throws IOException {
        save(manifest.asFinished());
        StoredFiles.deleteTree(engineFolder());
    }

    @Override
    public void close() throws IOException {
        try {
            lock.close();
        } finally {
            HELD.remove(dir);
        }
    }

    private void claim() throws IOException {
        if (lock.tryLock() == null || RunLease.isHeld(dir)) {
            throw inUse(dir);
        }
        if (Files.exists(manifestFile())) {
            Manifest last = StoredFiles.read(manifestFile(), Manifest.VERSION, Manifest.class);
            if (RunLease.isFinished(engineFolder(last))) {
                last = last.asFinished();
                StoredFiles.write(manifestFile(), Manifest.VERSION, last);
            }
            succeed(last);
        } else {
            refuseOrphans();
            save(manifest);
        }
        Files.createDirectories(engineFolder());
    }

    private void succeed(Manifest last) throws IOException {
        Optional<String> conflict = last.conflictWith(manifest);
        resumed = !last.finished() && holdsFiles(engineFolder(last));
        if (resumed && conflict.isPresent()) {
            throw new ConfigurationException("The checkpoint in " + dir + " " + conflict.get()
                    + ". To start a new run, delete that folder or set context.checkpoint.dir to another.");
        }
        if (last.finished() || conflict.isPresent()) {
            StoredFiles.deleteTree(engineFolder(last));
            save(manifest);
        } else {
            save(last.resumedBy(manifest));
        }
    }

    private void refuseOrphans() throws IOException {
        try (DirectoryStream<Path> runs = Files.newDirectoryStream(dir, "run-" + "[0-9a-f]".repeat(12))) {
            if (runs.iterator().hasNext()) {
                throw new ConfigurationException("The checkpoint in " + dir + " is damaged: " + manifestFile()
                        + " is missing. Restore it, or delete the whole folder to start a new run.");
            }
        }
    }

    private void save(Manifest next) throws IOException {
        StoredFiles.write(manifestFile(), Manifest.VERSION, next);
        manifest = next;
    }

    private Path manifestFile() {
        return dir.resolve("run.json");
    }

    private Path engineFolder(Manifest of) {
        return dir.resolve("run-" + FileNames.of(of.run()));
    }

    /** Hidden files are drafts and notes, which are no checkpoint yet. */
    private static boolean holdsFiles(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.anyMatch(path ->
                    Files.isRegularFile(path) && !path.getFileName().toString().startsWith("."));
        }
    }

    private static ConfigurationException inUse(Path dir) {
        return new ConfigurationException("The checkpoint folder " + dir + " is in use by a job that is still running."
                + " Stop that job, or give this one another name or context.checkpoint.dir.");
    }
}
