package io.spaf.samza;

import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Resources;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.standalone.JobBoard;
import io.spaf.runtime.standalone.SourceAssignment;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.samza.application.TaskApplication;
import org.apache.samza.application.descriptors.TaskApplicationDescriptor;
import org.apache.samza.serializers.NoOpSerde;
import org.apache.samza.system.SystemStreamPartition;
import org.apache.samza.system.descriptors.GenericSystemDescriptor;
import org.apache.samza.task.AsyncStreamTaskFactory;
import org.apache.samza.task.MessageCollector;
import org.jspecify.annotations.Nullable;

/** Builds the Samza application of a plan. A task learns from its one partition which instance of which stage it is. */
final class PlanTranslator {
    private final Run run;
    private final Streams streams;
    private final Checkpoints checkpoints;
    private final @Nullable Changelog changelog;
    private final JobBoard board;
    private final Map<Integer, SourceAssignment> sources = new HashMap<>();

    private PlanTranslator(
            Run run, Streams streams, Checkpoints checkpoints, @Nullable Changelog changelog, JobBoard board) {
        this.run = run;
        this.streams = streams;
        this.checkpoints = checkpoints;
        this.changelog = changelog;
        this.board = board;
    }

    static TaskApplication translate(
            Submission submission,
            Streams streams,
            Checkpoints checkpoints,
            @Nullable Changelog changelog,
            JobBoard board)
            throws IOException {
        PlanTranslator translator = new PlanTranslator(submission.run(), streams, checkpoints, changelog, board);
        for (Stage stage : submission.plan().stages()) {
            if (stage.source().isPresent()) {
                translator.sources.put(stage.id(), SourceAssignment.prepare(submission, stage));
            }
        }
        return translator::describe;
    }

    private void describe(TaskApplicationDescriptor application) {
        GenericSystemDescriptor system = InProcessSystem.describe(streams);
        for (String stream : streams.names()) {
            application.withInputStream(system.getInputDescriptor(stream, new NoOpSerde<>()));
        }
        AsyncStreamTaskFactory tasks = () -> new StageTask(streams, this::open);
        application.withTaskFactory(tasks);
    }

    private StageInput open(SystemStreamPartition partition, MessageCollector collector, Resources resources) {
        Stage stage = streams.readerOf(partition.getStream());
        int index = partition.getPartition().getPartitionId();
        LoggedState state = changelog != null && stage.hasState()
                ? new LoggedState(changelog, stage.head().name(), index)
                : null;
        StageInstance instance = new StageInstance(run, stage, index, streams, collector, checkpoints, state);
        resources.add(instance::close);
        board.addCounters(instance.executor().counters());

        SourceAssignment assignment = sources.get(stage.id());
        if (assignment == null) {
            return new ExchangeAdapter(instance, streams.mailbox(partition));
        }
        SourceAdapter source = new SourceAdapter(assignment, instance, checkpoints, board);
        resources.add(source::close);
        return source;
    }
}
