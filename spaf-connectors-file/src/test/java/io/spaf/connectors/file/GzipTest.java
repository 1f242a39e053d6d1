package io.spaf.connectors.file;

import static io.spaf.connectors.file.Fixtures.gzip;
import static io.spaf.connectors.file.Fixtures.source;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.conformance.connector.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GzipTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"lines,''", "jsonl,''", "csv,number"})
    void membersAreAllReadOverRestartsEvenIfALineSpansTwo(String format, String header) throws IOException {
        Path file = file(pack(header.isEmpty() ? "" : header + "\n"), pack("1\n2"), pack(""), pack("2\n3"));
        try (Run run = new Run(source(file, "format = " + format))) {
            run.take(1).restart().take(1).restart().drain();

            assertThat(run.values().toString().replaceAll("[{}]|number=", "")).isEqualTo("[1, 22, 3]");
            assertThat(run.rejections()).isEmpty();
        }
    }

    @Test
    void aLargeFileIsResumedInItsLastMember() throws IOException {
        List<String> lines = Connectors.numbered(0, 100_000);
        byte[] member = pack(String.join("\n", lines) + "\n");
        try (Run run = new Run(source(file(member, member, new byte[512]), ""))) {
            run.take(150_000).restart().drain();

            assertThat(run.values().subList(100_000, run.values().size())).isEqualTo(lines);
            assertThat(run.rejections()).isEmpty();
        }
    }

    @Test
    void aFileThatIsCutAnywhereWithinAMemberGivesWholeLinesAndOneRejection() throws IOException {
        byte[] first = pack("one\ntwo\n");
        Path file = file(first, pack("three\nfour\n"));
        byte[] whole = Files.readAllBytes(file);
        for (int length = 2; length < whole.length; length++) {
            Files.write(file, Arrays.copyOf(whole, length));

            Run run = Run.of(source(file, ""));

            assertThat(run.values())
                    .isEqualTo(List.of("one", "two", "three", "four")
                            .subList(0, run.values().size()));
            assertThat(run.rejections())
                    .as("cut at %d", length)
                    .hasSize(length == first.length ? 0 : 1)
                    .allMatch(problem -> problem.startsWith(file.toString()) && problem.contains("cut short"));
        }
    }

    @Test
    void theLineThatWasCutIsRejectedWithItsBytesAndTheNextFileIsRead() throws IOException {
        byte[] member = pack("one\ntw");
        file(Arrays.copyOf(member, member.length - 8));
        Files.writeString(folder.resolve("next"), "three");

        try (Run run = new Run(source(folder, ""))) {
            run.take(2).drain();

            assertThat(run.values()).containsExactly("one", "three");
            assertThat(run.rejectedBytes()).containsExactly((Object) "tw".getBytes(UTF_8));
        }
    }

    @Test
    void textAfterTheLastMemberIsNotDroppedInSilence() throws IOException {
        Run run = Run.of(source(file(pack("one\n"), "two\n".getBytes(UTF_8), pack("three\n")), ""));

        assertThat(run.values()).containsExactly("one");
        assertThat(run.rejections()).singleElement().asString().contains("line 2", "followed by something else");
    }

    @Test
    void aWrongChecksumIsRejected() throws IOException {
        byte[] member = pack("one\n");
        member[member.length - 8] ^= 1;

        assertThat(Run.of(source(file(member), "")).rejections())
                .singleElement()
                .asString()
                .contains("corrupt");
    }

    private static byte[] pack(String text) throws IOException {
        return gzip(text.getBytes(UTF_8));
    }

    private Path file(byte[]... pieces) throws IOException {
        Path file = Files.createFile(folder.resolve("in.gz"));
        for (byte[] piece : pieces) {
            Files.write(file, piece, APPEND);
        }
        return file;
    }
}
