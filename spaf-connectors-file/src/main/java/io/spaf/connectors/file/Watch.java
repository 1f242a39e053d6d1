package io.spaf.connectors.file;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives each file again whenever it has changed. It asks the file system, since change events do not cross network
 * drives, and asks less often the longer a file has been quiet and the more files there are.
 */
final class Watch implements Schedule {
    private static final long SHORTEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(1);
    private static final long PAUSE_FOR_EACH_FILE = TimeUnit.MICROSECONDS.toNanos(100);
    private static final long QUIET = TimeUnit.SECONDS.toNanos(10);
    private static final int LOOKS_AT_A_TIME = 1000;

    private final Queue<Watched> files = new PriorityQueue<>(
            Comparator.comparingLong((Watched watched) -> watched.due).thenComparingInt(watched -> watched.rank));
    private final Set<String> unread = new HashSet<>();
    private final long started = System.nanoTime();
    private final long settle;

    Watch(Duration settle) {
        this.settle = settle.toNanos();
    }

    @Override
    public void add(InputFile file) {
        files.add(new Watched(file, files.size(), now()));
        unread.add(file.split().id());
    }

    @Override
    public @Nullable InputFile next() throws IOException {
        long now = now();
        for (int looks = 0; looks < LOOKS_AT_A_TIME && !files.isEmpty() && files.element().due <= now; looks++) {
            Watched watched = files.remove();
            try {
                if (watched.isReady(now)) {
                    return watched.file;
                }
            } finally {
                long pause = Math.min((now - watched.changed) / 10, LONGEST_PAUSE);
                watched.due = now + SHORTEST_PAUSE + pause + files.size() * PAUSE_FOR_EACH_FILE;
                files.add(watched);
            }
        }
        return null;
    }

    @Override
    public void ended(InputFile file) {
        // It never left the queue, and its split stays open: it may grow, or another file may take its name.
    }

    @Override
    public int waiting() {
        return unread.size();
    }

    @Override
    public boolean hasChanged(String splitId) {
        return unread.contains(splitId);
    }

    @Override
    public void close() throws IOException {
        for (Watched watched : files) {
            watched.file.close();
        }
    }

    private long now() {
        return System.nanoTime() - started;
    }

    private final class Watched {
        final InputFile file;
        final int rank;
        long due;
        long changed;
        private @Nullable Stamp seen;

        Watched(InputFile file, int rank, long due) {
            this.file = file;
            this.rank = rank;
            this.due = due;
        }

        boolean isReady(long now) throws IOException {
            Stamp stamp = Stamp.of(file.split().path());
            if (!stamp.equals(seen)) {
                seen = stamp;
                changed = now;
                unread.add(file.split().id());
            }
            if (now - changed >= settle && unread.remove(file.split().id())) {
                return true;
            }
            if (now - changed >= QUIET) {
                file.noteQuiet();
            }
            return false;
        }
    }
}
