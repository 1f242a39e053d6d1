package io.spaf.storm;

import io.spaf.api.Job;
import io.spaf.runtime.job.EngineJob.Outcome;
import io.spaf.runtime.stage.Failures;
import io.spaf.runtime.stage.SplitProgress;
import io.spaf.runtime.standalone.SourceAssignment;
import io.spaf.runtime.standalone.StandaloneSource;
import io.spaf.storm.Checkpoints.Checkpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a source and the rest of its stage as a spout. It sends a marker once an interval, and commits what it had read
 * by then when Storm acknowledges that marker. If a marker fails or is lost, it goes back to its last commit.
 *
 * <p>At the start, and after such a loss, it reads nothing until a new marker has been acknowledged. Older markers have
 * then left the topology, so a later loss cannot be reported on one that this task no longer listens for.
 */
@SuppressWarnings("NullAway.Init") // Storm calls open first.
final class SourceAdapter extends BaseRichSpout {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);

    /** How long to rest when there is no source to poll. */
    private static final Duration REST = Duration.ofMillis(20);

    private final Blueprint blueprint;
    private final Parcel<SourceAssignment> parcel;
    private transient SpoutOutputCollector collector;
    private transient Outlet outlet;
    private transient Instance instance;
    private transient Checkpoints checkpoints;
    private transient SourceAssignment assignment;
    private transient @Nullable StandaloneSource source;
    private transient int task;
    private transient Phase phase;
    private transient long markedAt;
    private transient Duration pause;

    SourceAdapter(Blueprint blueprint, Parcel<SourceAssignment> parcel) {
        this.blueprint = blueprint;
        this.parcel = parcel;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        blueprint.declare(declarer);
    }

    @Override
    public void open(Map<String, Object> configuration, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        outlet = new Outlet(context, collector::emitDirect);
        instance = new Instance(blueprint, context.getThisTaskIndex(), outlet);
        checkpoints = new Checkpoints();
        task = context.getThisTaskId();
        phase = Phase.NEW;
    }

    @Override
    public void nextTuple() {
        pause = REST;
        instance.guard(this::step);
        LockSupport.parkNanos(pause.toNanos());
    }

    @Override
    public void ack(Object id) {
        instance.guard(() -> acknowledge((Long) id));
    }

    @Override
    public void fail(Object id) {
        instance.guard(() -> {
            if (checkpoints.isPending((Long) id)) {
                replay();
            }
        });
    }

    @Override
    public void close() {
        instance.shutDown();
    }

    private void step() {
        long now = System.nanoTime();
        if (phase == Phase.NEW) {
            assignment = parcel.open();
            instance.open();
            instance.onClose(this::closeSource);
            rewind();
        } else if (checkpoints.lostOne(now)) {
            replay();
        } else if (phase == Phase.WAITING) {
            end();
        } else if (phase == Phase.RUNNING && (instance.board().stopRequested() || exhausted())) {
            phase = Phase.ENDING;
            mark();
        } else if (Duration.ofNanos(now - markedAt).compareTo(blueprint.run().checkpointInterval()) >= 0) {
            mark();
        } else if (phase == Phase.RUNNING && source != null) {
            read(source);
        }
    }

    private void read(StandaloneSource from) {
        if (from.poll()) {
            instance.linger();
            pause = Duration.ZERO;
        } else {
            instance.push();
            pause = from.pause();
        }
    }

    private void mark() {
        instance.flush();
        boolean last = phase != Phase.RUNNING;
        if (phase == Phase.ENDED) {
            // A bolt that was restarted learns from this that it need not wait for this task.
            collector.emit(Marker.STREAM, outlet.marker(last, Map.of()));
        } else {
            long id = checkpoints.begin(new Checkpoint(progress(), last));
            collector.emit(Marker.STREAM, outlet.marker(last, Map.of(task, id)), id);
        }
        markedAt = System.nanoTime();
        pause = Duration.ZERO;
    }

    /** With state in memory only, all progress is left for the end. */
    private List<SplitProgress> progress() {
        return source == null || instance.state().finishLine() != null ? List.of() : source.takeProgress();
    }

    private void acknowledge(long id) {
        if (!checkpoints.isPending(id)) {
            return;
        }
        if (source == null) {
            checkpoints.forgetBefore(id);
        }
        List<Checkpoint> complete = checkpoints.acknowledge(id);
        if (source != null) {
            commit(
                    source,
                    complete.stream().flatMap(each -> each.progress().stream()).toList());
        } else if (phase == Phase.RUNNING) {
            source = new StandaloneSource(assignment, instance.index(), instance.open()::accept);
        }
        if (complete.stream().anyMatch(Checkpoint::last)) {
            phase = Phase.WAITING;
            checkpoints.forgetAll();
            end();
        }
    }

    /** Positions are never ahead of saved state. */
    private void commit(StandaloneSource from, List<SplitProgress> progress) {
        Ledger ledger = instance.state().ledger();
        if (ledger != null) {
            try {
                ledger.settle(task, checkpoints.settled());
            } catch (IOException e) {
                throw Failures.during(assignment.node().name(), "saving a checkpoint", e);
            }
        }
        from.commit(progress);
    }

    private void replay() {
        instance.state().checkReplay();
        LOG.warn(
                "Storm has lost a tuple, so '{}' goes back to its last commit",
                assignment.node().name());
        rewind();
    }

    private void rewind() {
        closeSource();
        checkpoints.forgetAll();
        phase = Phase.RUNNING;
        mark();
    }

    private void end() {
        Outcome outcome = exhausted() ? Outcome.FINISHED : Outcome.STOPPED;
        FinishLine line = instance.state().finishLine();
        if (line != null) {
            Optional<Outcome> ofAll = line.arrive(task, outcome);
            if (ofAll.isEmpty()) {
                return;
            }
            if (ofAll.get() == Outcome.FINISHED && source != null) {
                source.commitWithoutSaving(source.takeProgress());
            }
        }
        phase = Phase.ENDED;
        instance.close();
        instance.board().readerEnded(assignment.node().name(), instance.index(), outcome);
    }

    private boolean exhausted() {
        return source != null && source.exhausted();
    }

    private void closeSource() {
        StandaloneSource closing = source;
        source = null;
        if (closing != null) {
            closing.close();
        }
    }

    private enum Phase {
        NEW,
        RUNNING,
        /** The last marker is on its way. */
        ENDING,
        /** The last marker is acknowledged, and the task is at the {@link FinishLine}. */
        WAITING,
        /** All is committed and closed. */
        ENDED
    }
}
