package io.spaf.connectors.file;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Finds the visible files in a folder and its sub-folders. */
final class Listing extends SimpleFileVisitor<Path> {
    private final List<Path> files = new ArrayList<>();
    private final Path root;
    private final String runId;

    private Listing(Path root, String runId) {
        this.root = root;
        this.runId = runId;
    }

    /** The files, sorted. Sub-folders that the run itself writes into are left out, lest it feed on its own output. */
    static List<Path> of(Path root, boolean recursive, String runId) throws IOException {
        Listing listing = new Listing(root, runId);
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), recursive ? Integer.MAX_VALUE : 1, listing);
        Collections.sort(listing.files);
        return listing.files;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return folder.equals(root) || (isVisible(folder) && !OutputFolder.isMarked(folder, runId))
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (attributes.isRegularFile() && isVisible(file)) {
            files.add(file);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (failure instanceof NoSuchFileException || failure instanceof FileSystemLoopException || !isVisible(file)) {
            return FileVisitResult.CONTINUE;
        }
        throw failure;
    }

    private boolean isVisible(Path path) {
        return path.equals(root) || !FileNames.isHidden(String.valueOf(path.getFileName()));
    }
}
