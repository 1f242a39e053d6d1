package io.spaf.cli.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;

import io.spaf.api.ConfigurationException;
import io.spaf.api.TopologyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The way into the language. A mistake is a {@link TopologyException} that gives the file and the line. */
public final class TopologyFile {
    private static final int MAX_MEGABYTES = 1;

    private TopologyFile() {}

    /** Reads a file or a pipe: UTF-8, or what its byte-order mark says. */
    public static Sketch read(Path file) {
        if (!Files.exists(file)) {
            throw new ConfigurationException("The topology file " + file + " does not exist.");
        }
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE)
                .get()) {
            byte[] bytes = in.readNBytes((MAX_MEGABYTES << 20) + 1);
            if (bytes.length > MAX_MEGABYTES << 20) {
                throw new ConfigurationException(
                        file + " is over the limit of " + MAX_MEGABYTES + " MB for a topology file.");
            }
            String charset = Objects.requireNonNullElse(in.getBOMCharsetName(), UTF_8.name());
            return parse(file.toString(), new String(bytes, charset));
        } catch (IOException e) {
            throw new ConfigurationException(file + " cannot be read: " + e, e);
        }
    }

    /** @param file what messages call the text */
    public static Sketch parse(String file, String text) {
        List<String> lines = text.lines().toList();
        Statements statements = new Statements();
        for (int i = 0; i < lines.size(); i++) {
            new Parser(new Tokens(lines.get(i), new Line(file, i + 1)), statements).parse();
        }
        if (statements.nodes().isEmpty() && statements.arrows().isEmpty()) {
            throw new TopologyException(
                    file + " has no nodes. The least is three lines: 'source In', 'sink Out' and 'In --> Out'.");
        }
        statements.checkNames();
        return new Sketch(Typing.of(new Graph(statements)), statements.records());
    }
}
