package io.spaf.samza;

import java.util.List;
import org.apache.samza.system.IncomingMessageEnvelope;
import org.apache.samza.system.SystemStreamPartition;
import org.apache.samza.task.TaskCallback;

/** Tells a container's tasks when to stop, and decides what their end or their failure means for the container. */
interface Supervisor {
    boolean stopRequested();

    /** What the partition of a task that has ended gives from then on. */
    List<IncomingMessageEnvelope> afterEnd(SystemStreamPartition task);

    /** @param callback that of the message on which a task failed, to be completed or failed */
    void taskFailed(Throwable error, TaskCallback callback);
}
