package io.spaf.conformance.provider;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.broker.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A folder of text files. */
record FolderChannel(Path folder) implements Channel {
    @Override
    public Config source() {
        return ConfigFactory.parseMap(Map.of("watch", true)).withFallback(sink());
    }

    @Override
    public Config sink() {
        return ConfigFactory.parseMap(Map.of("type", "file", "path", folder.toString()));
    }

    @Override
    public void send(List<String> values) {
        try {
            Path draft = Files.write(Files.createDirectories(folder).resolve(".draft"), values);
            Files.move(draft, folder.resolve(UUID.randomUUID() + ".txt"), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<String> received() {
        List<String> lines = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Files.createDirectories(folder), "[!.]*")) {
            for (Path file : files) {
                lines.addAll(Files.readAllLines(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }
}
