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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** The latest receipt of a resumed run that has saved state. It is refused if that state does not fit the plan. */
    static Optional<Receipt> find(Submission submission) throws IOException {
        Map<String, Integer> now = of(submission.plan(), 0).nodes;
        List<Receipt> receipts = new ArrayList<>();
        for (Path file : filesOf(submission)) {
            Receipt saved = StoredFiles.read(file, VERSION, Receipt.class);
            if (!now.entrySet().containsAll(saved.nodes.entrySet())) {
                throw saved.refusal(submission, "the nodes with state, and their parallelism, are now " + now);
            }
            receipts.add(saved);
        }
        return receipts.stream().max(Comparator.comparingLong(Receipt::offset));
    }

    static void deleteAll(Submission submission) throws IOException {
        for (Path file : filesOf(submission)) {
            Files.deleteIfExists(file);
        }
    }

    /** Each writer of the changelog has a file of its own. */
    void save(Submission submission, int writer) throws IOException {
        StoredFiles.write(submission.folder().resolve("changelog-" + writer + ".json"), VERSION, this);
    }

    ConfigurationException refusal(Submission submission, String problem) {
        return new ConfigurationException(
                "The checkpoint in " + submission.folder().getParent()
                        + " needs the saved state of " + nodes + ", but " + problem
                        + ". Put that right, or delete that folder to start a new run.");
    }

    private static List<Path> filesOf(Submission submission) throws IOException {
        try (Stream<Path> files = Files.list(submission.folder())) {
            return files.filter(file -> file.getFileName().toString().startsWith("changelog-"))
                    .toList();
        }
    }
}
