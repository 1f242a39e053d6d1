package io.spaf.connectors.file;

import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads files one after the other, so that only one is open however many there are. */
final class FileSourceReader implements SourceReader {
    private final FileSource source;
    private final Schedule schedule;
    private @Nullable InputFile current;
    private boolean drained;

    FileSourceReader(FileSource source) {
        this.source = source;
        this.schedule = source.watch() ? new Watch(source.settle()) : new Schedule.Once();
    }

    @Override
    public void add(Split split, SplitOutput output) {
        schedule.add(source.content().reading(new FileSplit(source, split, output)));
    }

    @Override
    public boolean poll(int limit) throws IOException {
        int left = limit;
        while (left > 0) {
            InputFile file = current == null ? schedule.next() : current;
            if (file == null) {
                break;
            }
            current = file;
            int count = read(file, left);
            if (count < left) {
                current = null;
                schedule.ended(file);
            }
            // An empty file counts too, so that a long row of them cannot hold up a checkpoint.
            left -= Math.max(count, 1);
        }
        drained = left > 0;
        return left < limit;
    }

    /** Files are read in turn, so any of them may have lines waiting until a poll finds none in all of them. */
    @Override
    public boolean caughtUp(String splitId) {
        return drained && !schedule.hasChanged(splitId);
    }

    /** Only whole files can be counted without reading them. */
    @Override
    public OptionalLong lag() {
        return source.content() instanceof WholeFile.Options
                ? OptionalLong.of(schedule.waiting())
                : OptionalLong.empty();
    }

    private static int read(InputFile file, int limit) throws IOException {
        try {
            return file.read(limit);
        } catch (AccessDeniedException e) {
            throw new IOException(file.split() + " cannot be read: permission denied.", e);
        } catch (IOException e) {
            throw new IOException(file.split() + " cannot be read: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        try (schedule) {
            if (current != null) {
                current.close();
            }
        }
    }
}
