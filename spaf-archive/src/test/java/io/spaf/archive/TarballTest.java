package io.spaf.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TarballTest {
    private static final Path DEEP = Path.of("a long name ".repeat(12).strip(), "x.jar");

    @TempDir
    Path folder;

    @Test
    void equalFilesUnpackAsOneAndOthersOfThatNameStayApart() throws Exception {
        Process tar = new ProcessBuilder("tar", "xzf", pack("one", 1).toString())
                .directory(folder.toFile())
                .start();

        assertThat(tar.waitFor()).isZero();
        assertThat(Files.isSameFile(folder.resolve(DEEP), folder.resolve("b/x.jar")))
                .isTrue();
        assertThat(folder.resolve("b/x.jar")).hasContent("same");
        assertThat(folder.resolve("c/x.jar")).hasContent("else");
    }

    @Test
    void theBytesDoNotDependOnWhereOrWhenTheFilesWereMade() throws IOException {
        assertThat(pack("one", 1)).hasSameBinaryContentAs(pack("two", 1_000_000));
    }

    private Path pack(String name, long millis) throws IOException {
        Path from = Files.createDirectory(folder.resolve(name));
        Path same =
                Files.setLastModifiedTime(Files.writeString(from.resolve("same"), "same"), FileTime.fromMillis(millis));
        Path file = from.resolve("all.tar.gz");
        try (Tarball tarball = new Tarball(file, Instant.parse("2020-01-01T00:00:00Z"))) {
            tarball.add(DEEP, same);
            tarball.add(Path.of("b/x.jar"), same);
            tarball.add(Path.of("c/x.jar"), Files.writeString(from.resolve("else"), "else"));
        }
        return file;
    }
}
