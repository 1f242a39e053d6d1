package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Writes to a hidden file, which becomes the next visible part of the output when it is published. */
final class Parts extends OutputStream {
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
    private boolean isEmpty() {
        return draft == null && buffer.position() == 0;
    }

    void writeLine(byte[] line) throws IOException {
        if (isEmpty() && new String(line, 0, Math.min(line.length, 3), UTF_8).equals("\uFEFF")) {
            // A reader drops one byte-order mark, which must not be the record's own.
            buffer.put(line, 0, 3);
        }
        write(line, 0, line.length);
        write('\n');
    }

    @Override
    public void write(int oneByte) throws IOException {
        if (!buffer.hasRemaining()) {
            drain();
        }
        buffer.put((byte) oneByte);
    }

    /** All goes through the buffer, as a channel would copy a larger array whole, into memory outside the heap. */
    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        int at = start;
        while (start + length - at > buffer.remaining()) {
            int count = buffer.remaining();
            buffer.put(bytes, at, count);
            at += count;
            drain();
        }
        buffer.put(bytes, at, start + length - at);
    }

    /** Makes what has been written visible and durable. */
    void publish() throws IOException {
        if (isEmpty() && !broken) {
            return;
        }
        Draft full = drain();
        broken = true;
        full.channel().force(true);
        full.channel().close();
        Files.move(full.file(), folder.newPart(layout.extension()), StandardCopyOption.ATOMIC_MOVE);
        folder.notePart();
        OutputFolder.sync(folder.root());
        draft = null;
        broken = false;
    }

    /** Writes out the buffer. After a failure the draft may end in half a line, and is given up. */
    private Draft drain() throws IOException {
        if (broken) {
            throw new IOException("An earlier write into " + folder.root() + " failed.");
        }
        broken = true;
        if (draft == null) {
            Path file = folder.newTemporary();
            draft = new Draft(file, FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        }
        try {
            for (buffer.flip(); buffer.hasRemaining(); ) {
                draft.channel().write(buffer);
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
