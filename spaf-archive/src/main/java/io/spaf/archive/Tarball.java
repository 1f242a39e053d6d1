package io.spaf.archive;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/**
 * A gzipped tar file whose bytes depend only on the names and contents put in it. A file that comes again under
 * another folder is stored as a hard link to its first copy, which Maven's own archivers cannot do.
 */
final class Tarball implements Closeable {
    private static final int PLAIN = 0644;
    private static final int EXECUTABLE = 0755;

    private final TarArchiveOutputStream out;
    private final FileTime time;
    private final Map<Identity, Stored> stored = new HashMap<>();

    private record Identity(Path fileName, long size) {}

    private record Stored(String name, Path content) {}

    Tarball(Path file, Instant time) throws IOException {
        GzipParameters gzip = new GzipParameters();
        gzip.setCompressionLevel(Deflater.BEST_SPEED); // Jars are compressed already.
        out = new TarArchiveOutputStream(
                new GzipCompressorOutputStream(new BufferedOutputStream(Files.newOutputStream(file)), gzip), "UTF-8");
        out.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
        this.time = FileTime.from(time);
    }

    void add(Path name, Path content) throws IOException {
        Stored first = stored.putIfAbsent(
                new Identity(name.getFileName(), Files.size(content)), new Stored(name.toString(), content));
        if (first != null && Files.mismatch(first.content(), content) < 0) {
            TarArchiveEntry link = entry(name, TarConstants.LF_LINK, PLAIN);
            link.setLinkName(first.name());
            out.putArchiveEntry(link);
            out.closeArchiveEntry();
        } else {
            store(name, content, PLAIN);
        }
    }

    void addProgram(Path name, Path content) throws IOException {
        store(name, content, EXECUTABLE);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void store(Path name, Path content, int mode) throws IOException {
        TarArchiveEntry entry = entry(name, TarConstants.LF_NORMAL, mode);
        entry.setSize(Files.size(content));
        out.putArchiveEntry(entry);
        Files.copy(content, out);
        out.closeArchiveEntry();
    }

    private TarArchiveEntry entry(Path name, byte kind, int mode) {
        TarArchiveEntry entry = new TarArchiveEntry(name.toString(), kind);
        entry.setMode(mode);
        entry.setModTime(time);
        return entry;
    }
}
