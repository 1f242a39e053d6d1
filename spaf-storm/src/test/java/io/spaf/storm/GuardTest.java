package io.spaf.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.runtime.standalone.JobBoard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardTest {
    @TempDir
    Path dir;

    private Path folder;

    @BeforeEach
    void makeABoard() throws IOException {
        folder = Files.createDirectories(dir.resolve("boards/run-a.b"));
    }

    @Test
    void anErrorGoesOnTheBoardAndSparesTheWorker() {
        Guard guard = new Guard(folder.toString(), () -> {});
        try (JobBoard board = guard.board()) {
            guard.run(GuardTest::fail);

            assertThat(board.failureIsPosted()).isTrue();
        }
    }

    @Test
    void anErrorThatTheBoardCannotTakeIsThrownToStorm() throws IOException {
        Guard guard = new Guard(folder.toString(), () -> {});
        try (JobBoard board = guard.board()) {
            Files.delete(folder);
            Files.createFile(folder);

            assertThatThrownBy(() -> guard.run(GuardTest::fail))
                    .hasMessageStartingWith(Guard.NO_FOLDER)
                    .hasMessageContaining("the cause");
            assertThat(board.failureIsPosted()).isFalse();
        }
    }

    @Test
    void aLockThatCannotBeTakenIsReportedAsTheClientExpects() throws IOException {
        Files.createDirectory(dir.resolve("workers.lock"));

        assertThatThrownBy(() -> new Guard(folder.toString(), () -> {}))
                .hasMessageStartingWith(Guard.NO_FOLDER)
                .hasMessageContaining("workers.lock");
    }

    private static void fail() {
        throw new IllegalArgumentException("the cause");
    }
}
