package io.spaf.testing;

import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Host;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.stage.SourceRunner;
import io.spaf.runtime.stage.SplitProgress;
import io.spaf.runtime.stage.StageExecutor;
import io.spaf.spi.Split;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One instance of a stage: the packets that wait for it, or else its share of a feed's partitions. */
final class StageInstance {
    final Stage stage;
    final StageExecutor executor;
    final Queue<byte[]> inbox = new ArrayDeque<>();
    private final Run run;
    private final int index;
    private final InstantSource clock;
    private final @Nullable Feed feed;
    private @Nullable SourceRunner source;

    /** @param feed null unless the stage begins with a source */
    StageInstance(Run run, Stage stage, int index, Host host, @Nullable Feed feed) {
        this.run = run;
        this.stage = stage;
        this.index = index;
        this.clock = host.clock();
        this.feed = feed;
        this.executor = new StageExecutor(run, stage, index, host);
    }

    /** Processes all that has come. */
    void takeInput() {
        for (byte[] packet = inbox.poll(); packet != null; packet = inbox.poll()) {
            executor.receive(packet);
        }
        if (feed == null) {
            return;
        }
        SourceRunner runner = source == null ? openSource(feed) : source;
        source = runner;
        boolean more = true;
        while (more) {
            more = runner.poll();
        }
        for (SplitProgress progress : runner.takeProgress()) {
            Feed.Partition partition =
                    feed.partition(Integer.parseInt(progress.split().id()));
            partition.position = Integer.parseInt(progress.split().position());
            partition.latestTime = progress.latest();
        }
        if (feed.ended() && !runner.exhausted()) {
            executor.endInput();
        }
    }

    /** Makes the next read begin from the feed's positions and times, as a restart does. */
    void reopenSource() {
        source = null;
    }

    private SourceRunner openSource(Feed from) {
        SourceRunner runner = new SourceRunner(run, stage, index, clock, executor::accept);
        for (int i = index; i < from.partitions(); i += stage.parallelism()) {
            Feed.Partition partition = from.partition(i);
            Split split = new Split(String.valueOf(i), String.valueOf(partition.position));
            runner.add(new SplitProgress(split, false, partition.latestTime));
        }
        runner.markAssigned();
        return runner;
    }
}
