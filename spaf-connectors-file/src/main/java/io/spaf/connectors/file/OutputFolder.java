package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.ConnectorContext;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A sink's folder as one instance sees it, which knows whose each file is. A part has its run's id in its name, and a
 * file that a key named is in a {@link Ledger}. Everything else that a run keeps here is called {@code .spaf-RUN.*}.
 */
final class OutputFolder {
    private static final String OWN_PREFIX = ".spaf-";
    private static final Pattern PART = Pattern.compile("part-\\d{16}-([^/]+)-\\d+-\\p{XDigit}{8}\\.(?:txt|jsonl|csv)");

    private final String path;
    private final Path folder;
    private final ConnectorContext context;
    /** Keeps this writer's names apart from those of other nodes, and of the same instance before a restart. */
    private final String token = UUID.randomUUID().toString().substring(0, 8);

    private long temporaries;
    private long lastPart;
    private boolean noted;

    OutputFolder(String path, ConnectorContext context) {
        this.path = path;
        this.folder = FileNames.path(path);
        this.context = context;
    }

    /** Whether a sink of that run writes into a folder. */
    static boolean isMarked(Path folder, String runId) {
        return Files.exists(marker(folder, runId));
    }

    private static Path marker(Path folder, String runId) {
        return folder.resolve(OWN_PREFIX + runId + ".run");
    }

    void create() throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    void mark() throws IOException {
        Files.write(marker(folder, context.runId()), new byte[0], StandardOpenOption.CREATE);
    }

    /** Notes that the run has published a part. A file that a key named is noted in a ledger. */
    void notePart() throws IOException {
        if (!noted && Files.exists(marker(folder, context.runId()))) {
            Files.writeString(marker(folder, context.runId()), "parts");
        }
        noted = true;
    }

    /** Whether the run has never been in this folder, or the folder has been emptied of what the run wrote. */
    boolean hasLostOutput() throws IOException {
        Path marker = marker(folder, context.runId());
        if (!Files.exists(marker)) {
            return true;
        }
        boolean wrote =
                Files.size(marker) > 0 || !ledgerEntries(ownFiles(runPrefix())).isEmpty();
        return wrote && visibleNames().size() == filesOfOthers().size();
    }

    Path root() {
        return folder;
    }

    Path resolve(String name) {
        return FileNames.path(path + "/" + name);
    }

    Path newTemporary() {
        return folder.resolve(temporaryPrefix() + token + "-" + temporaries++ + ".tmp");
    }

    /** Parts sort by name in the order in which they were written. */
    Path newPart(String extension) {
        lastPart = Math.max(lastPart + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
        return folder.resolve(String.format(
                Locale.ROOT,
                "part-%016d-%s-%d-%s.%s",
                lastPart,
                context.runId(),
                context.instance(),
                token,
                extension));
    }

    Ledger ledger() {
        return new Ledger(folder.resolve(nodePrefix() + context.instance() + Ledger.SUFFIX));
    }

    /** The names of the visible files that this run did not write. */
    List<String> filesOfOthers() throws IOException {
        Set<String> own = new HashSet<>();
        for (Ledger.Entry entry : ledgerEntries(ownFiles(runPrefix()))) {
            own.add(entry.name());
        }
        return visibleNames().stream()
                .filter(name -> !own.contains(name) && !context.runId().equals(runOfPart(name)))
                .toList();
    }

    /** Removes what other runs wrote. A file named by a key is the user's, and stays, once its content has changed. */
    void removeEarlierRuns() throws IOException {
        List<Path> earlier = ownFiles(OWN_PREFIX);
        earlier.removeAll(ownFiles(runPrefix()));
        Set<Ledger.Entry> written = new HashSet<>(ledgerEntries(earlier));
        Set<String> named = written.stream().map(Ledger.Entry::name).collect(Collectors.toSet());
        for (String name : visibleNames()) {
            String run = runOfPart(name);
            if ((run != null && !run.equals(context.runId()))
                    || (named.contains(name)
                            && written.contains(new Ledger.Entry(name, Ledger.digest(resolve(name)))))) {
                Files.delete(resolve(name));
            }
        }
        deleteAll(earlier);
    }

    /** Removes what this node had not yet flushed when its run was killed. */
    void removeTemporaries() throws IOException {
        deleteAll(ownFiles(temporaryPrefix()));
    }

    /** Waits until a file, or the names in a folder, are on disk. Windows cannot open a folder to do that. */
    static void sync(Path path) throws IOException {
        boolean isFolder = Files.isDirectory(path);
        if (!isFolder || path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel =
                    FileChannel.open(path, isFolder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
    }

    private static void deleteAll(List<Path> files) throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
    }

    private static @Nullable String runOfPart(String name) {
        Matcher part = PART.matcher(name);
        return part.matches() ? part.group(1) : null;
    }

    private static List<Ledger.Entry> ledgerEntries(List<Path> files) throws IOException {
        List<Ledger.Entry> entries = new ArrayList<>();
        for (Path file : files) {
            if (file.toString().endsWith(Ledger.SUFFIX)) {
                entries.addAll(new Ledger(file).entries());
            }
        }
        return entries;
    }

    private List<String> visibleNames() throws IOException {
        return Listing.of(folder, true, context.runId()).stream()
                .map(file -> FileNames.relative(path, FileNames.text(file)))
                .toList();
    }

    private List<Path> ownFiles(String prefix) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, prefix + "*{run,tmp,files}")) {
            found.forEach(files::add);
        }
        return files;
    }

    private String runPrefix() {
        return OWN_PREFIX + context.runId() + ".";
    }

    private String nodePrefix() {
        return runPrefix() + Ledger.digest(context.node().getBytes(UTF_8)).substring(0, 12) + ".";
    }

    private String temporaryPrefix() {
        return nodePrefix() + "new-";
    }
}
