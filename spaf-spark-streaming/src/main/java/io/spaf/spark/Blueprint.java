package io.spaf.spark;

import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.standalone.SourceAssignment;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * What an executor needs in order to open an instance. It holds the user's processors, so only the batch that opens the
 * instances carries it.
 *
 * @param sources by the id of the stage that they feed
 */
record Blueprint(Run run, Layout layout, Map<Integer, SourceAssignment> sources) implements Serializable {
    static Blueprint of(Submission submission) throws IOException {
        Map<Integer, SourceAssignment> sources = new HashMap<>();
        for (Stage stage : submission.plan().stages()) {
            if (stage.source().isPresent()) {
                sources.put(stage.id(), SourceAssignment.prepare(submission, stage));
            }
        }
        return new Blueprint(submission.run(), Layout.of(submission.plan()), sources);
    }

    /** Whether new readers get again what the old ones did not commit. Logs and queues do so; standard input does not. */
    boolean rewindable() {
        return sources.values().stream()
                .map(assignment -> assignment.node().source().connector())
                .allMatch(connector -> connector.replayable() || !connector.bounded());
    }
}
