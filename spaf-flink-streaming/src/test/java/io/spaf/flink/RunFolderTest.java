package io.spaf.flink;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.runtime.job.RunLease;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
    @Test
    void aFolderThatIsNotTheClientsFailsTheJobForGood(@TempDir Path local) {
        RunFolder folder = new RunFolder(new RunLease(local.toString()), "attempt-1", List.of(), true);

        assertThatThrownBy(folder::hold)
                .isInstanceOf(SuppressRestartsException.class)
                .rootCause()
                .hasMessageContainingAll(local.toString(), "context.checkpoint.dir");
    }
}
