package io.spaf.samza;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.FileNames;
import io.spaf.runtime.job.StoredFiles;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * A job's life from the start of its first process to the exit of its last. The first writes this down for those that
 * join, which must run the very same plan. A later session owes nothing to it but the checkpoint.
 *
 * @param application as a plain name
 * @param stages how the plan is cut up and wired
 */
record Session(String application, String id, String zookeeper, List<String> stages) {
    /** The version of this file, of the notes on the session's board, and of what crosses a {@link Link}. */
    private static final int VERSION = 1;

    static Session ofNew(Submission submission, ClusterSettings cluster) {
        return new Session(
                FileNames.of(submission.run().application()),
                UUID.randomUUID().toString().replace("-", "").substring(0, 12),
                cluster.zookeeper(),
                submission.plan().stages().stream().map(Session::describe).toList());
    }

    /** The session that is running, or else the last one of this run. */
    static Optional<Session> find(Submission submission) throws IOException {
        Path file = fileOf(submission);
        return Files.exists(file) ? Optional.of(StoredFiles.read(file, VERSION, Session.class)) : Optional.empty();
    }

    void save(Submission submission) throws IOException {
        StoredFiles.write(fileOf(submission), VERSION, this);
    }

    /** Returns this session if a process that would have begun the other one can join it. */
    Session admit(Session other) {
        if (!zookeeper.equals(other.zookeeper)) {
            throw refusal("context.samza.zookeeper is " + zookeeper, other.zookeeper);
        }
        if (!stages.equals(other.stages)) {
            throw refusal("stages are " + stages, other.stages);
        }
        return this;
    }

    /** The properties that name the job in Samza, and so its nodes in ZooKeeper. */
    Map<String, String> names() {
        return Map.of("app.name", application, "job.name", application, "app.id", id, "job.id", id);
    }

    private static ConfigurationException refusal(String running, Object here) {
        return new ConfigurationException("This process cannot join the running job, whose " + running + ", not " + here
                + ". To change that, stop all its processes first.");
    }

    private static String describe(Stage stage) {
        return stage.name() + " x" + stage.parallelism()
                + stage.inputs().stream()
                        .map(input -> input.edge().routing() + " from stage " + input.fromStage())
                        .toList();
    }

    /** It is hidden, since it is no checkpoint. */
    private static Path fileOf(Submission submission) {
        return submission.folder().resolve(".session.json");
    }
}
