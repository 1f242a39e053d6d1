package io.spaf.connectors.file;

import io.spaf.api.SpafException;
import io.spaf.spi.Split;
import io.spaf.spi.SplitOutput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One file of a source, with its position and the place where its records go. */
final class FileSplit {
    private static final Logger LOG = LoggerFactory.getLogger(FileSplit.class);

    private final FileSource source;
    private final String id;
    private final Path path;
    private final SplitOutput output;
    private Position position;

    FileSplit(FileSource source, Split split, SplitOutput output) {
        this.source = source;
        this.id = split.id();
        this.path = FileNames.path(id);
        this.output = output;
        this.position = Position.of(split);
    }

    String id() {
        return id;
    }

    Path path() {
        return path;
    }

    SplitOutput output() {
        return output;
    }

    Position position() {
        return position;
    }

    /** The file's name, after those of the sub-folders that it is in. */
    String name() {
        return isWholeSource()
                ? FileNames.relative(FileNames.text(folder()), id)
                : FileNames.relative(source.selection().path(), id);
    }

    /** Whether the source names this very file, and not a folder. */
    boolean isWholeSource() {
        return id.equals(source.selection().path());
    }

    boolean isFollowed() {
        return source.watch();
    }

    /** Whether the end of the file may be the middle of a record. */
    boolean isOpenEnded() {
        return source.watch() && source.settle().isZero();
    }

    void advance(Position reached) {
        position = reached;
        output.advance(reached.toString());
    }

    /** Removing a file is a way to get past it, but a folder that is gone is more likely a drive that is not there. */
    void noteMissing() {
        if (!Files.isDirectory(folder())) {
            throw new SpafException(id + " cannot be read, since the folder " + FileNames.text(folder())
                    + " is not there. On a cluster, every worker must see it under that path.");
        }
        if (!isFollowed() || position.equals(Position.START)) {
            LOG.warn("{} has been removed, so what was not yet read of it is passed over.", id);
        }
    }

    private Path folder() {
        return isWholeSource()
                ? Objects.requireNonNull(path.getParent())
                : FileNames.path(source.selection().path());
    }

    @Override
    public String toString() {
        return id;
    }
}
