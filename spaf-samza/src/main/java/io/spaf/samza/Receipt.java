package io.spaf.samza;

import static java.util.stream.Collectors.toMap;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.StoredFiles;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What the changelog must hold for the saved positions to be right. It lies beside them, and is written before them.
 *
 * @param nodes the parallelism of each node that has state
 * @param offset that of the last record written
 */
record Receipt(Map<String, Integer> nodes, long offset) {
    /** The version of this file, and of the keys in the changelog. */
    private static final int VERSION = 1;

    static Receipt of(Plan plan, long offset) {
        return new Receipt(
                plan.stages().stream()
                        .filter(Stage::hasState)
                        .collect(toMap(stage -> stage.head().name(), Stage::parallelism)),
                offset);
    }

    /** The receipt of a resumed run that has saved state. It is refused if that state does not fit the plan. */
    static Optional<Receipt> find(Submission submission) throws IOException {
        if (!Files.exists(fileOf(submission))) {
            return Optional.empty();
        }
        Receipt saved = StoredFiles.read(fileOf(submission), VERSION, Receipt.class);
        Map<String, Integer> now = of(submission.plan(), 0).nodes;
        if (!now.entrySet().containsAll(saved.nodes.entrySet())) {
            throw saved.refusal(submission, "the nodes with state, and their parallelism, are now " + now);
        }
        return Optional.of(saved);
    }

    static void delete(Submission submission) throws IOException {
        Files.deleteIfExists(fileOf(submission));
    }

    void save(Submission submission) throws IOException {
        StoredFiles.write(fileOf(submission), VERSION, this);
    }

    ConfigurationException refusal(Submission submission, String problem) {
        return new ConfigurationException(
                "The checkpoint in " + submission.folder().getParent()
                        + " needs the saved state of " + nodes + ", but " + problem
                        + ". Put that right, or delete that folder to start a new run.");
    }

    private static Path fileOf(Submission submission) {
        return submission.folder().resolve("changelog.json");
    }
}
