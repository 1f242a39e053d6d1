package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.api.Headers;
import io.spaf.api.SpafException;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.Message;
import io.spaf.spi.RecordType;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A file that is one record, with its name as the key. */
record WholeFile(FileSplit split, Options options) implements InputFile {

    record Options(Codec keys, Codec values, SizeLimit limit) implements FileSource.Content {
        static Options of(ConnectorBlock block) {
            return new Options(
                    block.keyCodec(), Layout.codec(block), SizeLimit.of(block.settings(), "max-file-size", 128));
        }

        @Override
        public RecordType recordType() {
            return new RecordType(keys.type(), values.type());
        }

        @Override
        public InputFile reading(FileSplit split) {
            return new WholeFile(split, this);
        }
    }

    @Override
    public int read(int limit) throws IOException {
        Stamp stamp = Stamp.of(split.path());
        if (stamp.equals(Stamp.MISSING)) {
            split.noteMissing();
            return 0;
        }
        Position end = new Position(stamp.size(), 0, stamp.modified());
        // This tells an empty file dated 1970, as reproducible builds make them, from one that has not been read.
        end = end.equals(Position.START) ? new Position(0, 0, 1) : end;
        if (end.equals(split.position()) || !handOver(stamp)) {
            return 0;
        }
        split.advance(end);
        return 1;
    }

    private boolean handOver(Stamp stamp) throws IOException {
        if (stamp.size() > options.limit().bytes()) {
            String problem = "The file has " + stamp.size() + " bytes, more than " + options.limit() + ".";
            split.output().reject(SplitOutput.NO_OFFSET, raw(null), new SpafException(problem));
            return true;
        }
        byte[] content = new byte[(int) stamp.size()];
        try (InputStream in = Files.newInputStream(split.path())) {
            if (in.readNBytes(content, 0, content.length) < content.length || !stamp.equals(Stamp.of(split.path()))) {
                if (split.isFollowed()) {
                    return false;
                }
                throw new FileChangedException();
            }
        } catch (NoSuchFileException e) {
            split.noteMissing();
            return false;
        }
        split.output().decode(SplitOutput.NO_OFFSET, raw(content), options.keys(), options.values());
        return true;
    }

    private Message<byte[], byte[]> raw(byte @Nullable [] content) {
        return new Message<>(split.name().getBytes(UTF_8), content, Message.NO_TIMESTAMP, Headers.NONE);
    }
}
