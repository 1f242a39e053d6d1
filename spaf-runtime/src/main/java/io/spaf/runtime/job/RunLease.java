package io.spaf.runtime.job;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What a cluster's workers do for the checkpoint folder, since the client that started them may have gone: they keep
 * other starts out, and record that the run has finished.
 *
 * @param folder as in {@link Submission#folder}
 */
public record RunLease(String folder) implements Serializable {
    private static final Duration RETRY = Duration.ofMillis(100);

    /** Closing any channel to a file drops all of a process's locks on it, so the holders in a JVM share one. */
    private static final Map<Path, Holders> HELD = new HashMap<>();

    public static RunLease of(Submission submission) {
        return new RunLease(submission.folder().toString());
    }

    /** Has other starts refused until the result is closed, or this process ends. Any number of workers may hold it. */
    public Closeable hold() throws IOException {
        Path file = lockIn(checkpointDir());
        synchronized (HELD) {
            Holders holders = HELD.get(file);
            HELD.put(file, holders == null ? new Holders(lockShared(file), 1) : holders.plus(1));
        }
        AtomicBoolean held = new AtomicBoolean(true);
        return () -> {
            if (held.getAndSet(false)) {
                release(file);
            }
        };
    }

    /** Waits until no worker holds the lease, so that the next start is not refused. Returns whether that came about. */
    public boolean awaitRelease(Duration timeout) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (isHeld(checkpointDir())) {
            if (System.nanoTime() - start > timeout.toNanos()) {
                return false;
            }
            Thread.sleep(RETRY.toMillis());
        }
        return true;
    }

    /** Makes the next start a new run. All of a bounded job's output must be safe by now. */
    public void recordFinished() throws IOException {
        try {
            Files.write(finishedIn(Path.of(folder)), new byte[0], CREATE, WRITE, SYNC);
        } catch (NoSuchFileException e) {
            // The client was waiting after all, has recorded it, and has deleted the run's folder.
        }
    }

    static boolean isFinished(Path runFolder) {
        return Files.exists(finishedIn(runFolder));
    }

    static boolean isHeld(Path checkpointDir) throws IOException {
        Path file = lockIn(checkpointDir);
        synchronized (HELD) {
            if (HELD.containsKey(file)) {
                return true;
            }
            if (!Files.exists(file)) {
                return false;
            }
            try (FileChannel channel = FileChannel.open(file, WRITE)) {
                return channel.tryLock() == null;
            }
        }
    }

    private Path checkpointDir() throws IOException {
        return Path.of(folder).resolveSibling(".").toRealPath();
    }

    private static FileChannel lockShared(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
        try {
            channel.lock(0, Long.MAX_VALUE, true);
        } catch (OverlappingFileLockException e) {
            // The same job, loaded by another class loader of this JVM, holds it already.
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        return channel;
    }

    private static void release(Path file) throws IOException {
        synchronized (HELD) {
            Holders holders = HELD.remove(file);
            if (holders != null && holders.count > 1) {
                HELD.put(file, holders.plus(-1));
            } else if (holders != null) {
                holders.channel.close();
            }
        }
    }

    private static Path lockIn(Path checkpointDir) {
        return checkpointDir.resolve("workers.lock");
    }

    private static Path finishedIn(Path runFolder) {
        return runFolder.resolve(".finished");
    }

    private record Holders(FileChannel channel, int count) {
        Holders plus(int more) {
            return new Holders(channel, count + more);
        }
    }
}
