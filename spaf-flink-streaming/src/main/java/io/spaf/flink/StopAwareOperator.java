package io.spaf.flink;

import io.spaf.runtime.plan.Stage;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.filesystem.AbstractFsCheckpointStorageAccess;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.jspecify.annotations.Nullable;

/**
 * An operator that notes where a stop has put its savepoint, as soon as that is complete. A sink must do so before it
 * commits, or a crash in between would resume from an older checkpoint and write the same records again.
 */
abstract class StopAwareOperator extends AbstractStreamOperator<Void> {
    private static final long serialVersionUID = 1L;

    final Stage stage;
    final RunFolder folder;
    private transient long stopId;
    private transient @Nullable String stopSavepoint;

    StopAwareOperator(Stage stage, RunFolder folder) {
        this.stage = stage;
        this.folder = folder;
    }

    @Override
    public final OperatorSnapshotFutures snapshotState(
            long checkpointId, long timestamp, CheckpointOptions options, CheckpointStreamFactory streams)
            throws Exception {
        if (options.getCheckpointType() instanceof SavepointType type && type.shouldIgnoreEndOfInput()) {
            stopId = checkpointId;
            stopSavepoint = AbstractFsCheckpointStorageAccess.decodePathFromReference(options.getTargetLocation())
                    .toString();
        }
        return super.snapshotState(checkpointId, timestamp, options, streams);
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) throws Exception {
        super.notifyCheckpointComplete(checkpointId);
        if (stopSavepoint != null && checkpointId == stopId) {
            folder.noteStop(stage, instance(), stopSavepoint);
        }
    }

    final int instance() {
        return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    }
}
