package io.spaf.spark;

import io.spaf.runtime.job.Submission;
import io.spaf.runtime.stage.Run;
import java.io.Serializable;

/**
 * What an executor needs in order to open an instance. It holds the user's processors, so only the batch that opens the
 * instances carries it.
 *
 * @param folder where the segments of state are
 * @param start where the instances begin
 */
record Blueprint(Run run, Layout layout, String folder, Checkpoint start) implements Serializable {
    static Blueprint of(Submission submission) {
        return new Blueprint(
                submission.run(),
                Layout.of(submission.plan()),
                submission.folder().toString(),
                Checkpoint.NONE);
    }

    Blueprint startingAt(Checkpoint checkpoint) {
        return new Blueprint(run, layout, folder, checkpoint);
    }

    /** Whether new readers get again what the old ones did not commit. Logs and queues do so; standard input does not. */
    boolean rewindable() {
        return layout.slots().stream()
                .flatMap(slot -> slot.stage().source().stream())
                .map(node -> node.source().connector())
                .allMatch(connector -> connector.replayable() || !connector.bounded());
    }
}
