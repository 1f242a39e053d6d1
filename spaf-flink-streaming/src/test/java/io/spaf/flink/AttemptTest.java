package io.spaf.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttemptTest {
    @TempDir
    Path run;

    @Test
    void resumesFromTheNewestCompleteCheckpointAndDeletesTheOtherAttempts() throws IOException {
        complete("attempt-2/savepoint-old");
        complete("attempt-9/chk-9");
        complete("attempt-9/chk-10");
        Files.createDirectories(run.resolve("attempt-9/chk-11"));
        Files.createDirectories(run.resolve("attempt-10/chk-12"));

        Attempt next = Attempt.next(run);

        assertThat(next.restoreFrom().orElseThrow()).contains("attempt-9/chk-10");
        assertThat(next.uri()).endsWith("attempt-11");
        assertThat(run.toFile().list()).containsExactly("attempt-9");
    }

    @Test
    void aSavepointBeatsTheCheckpointsOfItsAttempt() throws IOException {
        complete("attempt-1/chk-3");
        complete("attempt-1/savepoint-a1");

        assertThat(Attempt.next(run).restoreFrom().orElseThrow()).contains("savepoint-a1");
    }

    @Test
    void aStopWithItsSavepointElsewhereIsFollowedAndAMissingOneIsAnError() throws IOException {
        complete("attempt-1/chk-3");
        Attempt.noteStop(
                run.resolve("attempt-2"), "0-0", run.resolve("elsewhere").toString());

        assertThatThrownBy(() -> Attempt.next(run))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("elsewhere", "flink run -s");

        complete("elsewhere");
        assertThat(Attempt.next(run).restoreFrom().orElseThrow()).endsWith("elsewhere");
    }

    private void complete(String snapshot) throws IOException {
        try (OutputStream out = Files.newOutputStream(
                Files.createDirectories(run.resolve(snapshot)).resolve("_metadata"))) {
            Checkpoints.storeCheckpointMetadata(new CheckpointMetadata(1, List.of(), List.of()), out);
        }
    }
}
