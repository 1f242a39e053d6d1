package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes lines to a hidden file, which becomes the next visible part of the output when it is published. */
final class Parts implements Closeable {
    private final OutputFolder folder;
    private final Layout layout;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private @Nullable Draft draft;
    private boolean broken;

    private record Draft(Path file, FileChannel channel) {}

    Parts(OutputFolder folder, Layout layout) {
        this.folder = folder;
        this.layout = layout;
    }

    /** Whether the next bytes will be the first of a part. */
    boolean isEmpty() {
        return draft == null && buffer.position() == 0;
    }

    void writeLine(byte[] line) throws IOException {
        if (isEmpty() && new String(line, 0, Math.min(line.length, 3), UTF_8).equals("\uFEFF")) {
            // A reader drops one byte-order mark, which must not be the record's own.
            buffer.put(line, 0, 3);
        }
        if (line.length < buffer.remaining()) {
            buffer.put(line);
        } else {
            drain(line);
        }
        buffer.put((byte) '\n');
    }

    /** Makes what has been written visible and durable. */
    void publish() throws IOException {
        if (isEmpty() && !broken) {
            return;
        }
        Draft full = drain(new byte[0]);
        broken = true;
        full.channel().force(true);
        full.channel().close();
        Files.move(full.file(), folder.newPart(layout.extension()), StandardCopyOption.ATOMIC_MOVE);
        folder.notePart();
        OutputFolder.sync(folder.root());
        draft = null;
        broken = false;
    }

    /** Writes out the buffer and then more bytes. After a failure the draft may end in half a line, and is given up. */
    private Draft drain(byte[] more) throws IOException {
        if (broken) {
            throw new IOException("An earlier write into " + folder.root() + " failed.");
        }
        broken = true;
        if (draft == null) {
            Path file = folder.newTemporary();
            draft = new Draft(file, FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        }
        try {
            for (ByteBuffer bytes : List.of(buffer.flip(), ByteBuffer.wrap(more))) {
                while (bytes.hasRemaining()) {
                    draft.channel().write(bytes);
                }
            }
        } finally {
            buffer.clear();
        }
        broken = false;
        return draft;
    }

    @Override
    public void close() throws IOException {
        if (draft != null) {
            draft.channel().close();
            Files.deleteIfExists(draft.file());
        }
    }
}
