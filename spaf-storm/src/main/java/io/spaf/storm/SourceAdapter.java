package io.spaf.storm;

import io.spaf.runtime.job.EngineJob.Outcome;
import io.spaf.runtime.stage.SplitProgress;
import io.spaf.runtime.stage.StageExecutor;
import io.spaf.runtime.standalone.Ration;
import io.spaf.runtime.standalone.SourceAssignment;
import io.spaf.runtime.standalone.StandaloneSource;
import io.spaf.storm.Attempts.Milestone;
import io.spaf.storm.Checkpoints.Checkpoint;
import io.spaf.storm.Marker.Sequel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/**
 * Runs a source and the rest of its stage as a spout. It sends a marker once an interval, and commits what it had read
 * by then when Storm acknowledges that marker. With saved state, it first has the {@link Coordinator} save that.
 *
 * <p>In each attempt it reads nothing until a marker has been acknowledged, which shows that every task downstream is up
 * and connected.
 */
@SuppressWarnings("NullAway.Init") // Storm calls open first.
final class SourceAdapter extends BaseRichSpout {
    private static final long serialVersionUID = 1L;

    /** How long to rest when there is no source to poll. */
    private static final Duration REST = Duration.ofMillis(20);

    /** How soon a marker that the task can only wait for is followed by another, in case it was lost. */
    private static final Duration REPEAT = Duration.ofSeconds(1);

    private final Blueprint blueprint;
    private final Parcel<SourceAssignment> assignment;
    private transient TopologyContext context;
    private transient SpoutOutputCollector collector;
    private transient Instance instance;
    private transient StageExecutor executor;
    private transient Outlet outlet;
    private transient Checkpoints marked;
    private transient Checkpoints settling;
    private transient @Nullable StandaloneSource source;
    private transient Ration ration;
    private transient long turnBegan;
    private transient Phase phase;
    private transient long markedAt;
    private transient Duration pause;

    SourceAdapter(Blueprint blueprint, Parcel<SourceAssignment> assignment) {
        this.blueprint = blueprint;
        this.assignment = assignment;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        blueprint.declare(declarer);
        declarer.declareStream(Coordinator.SETTLEMENTS, Coordinator.SETTLEMENT_FIELDS);
    }

    @Override
    public void open(Map<String, Object> configuration, TopologyContext context, SpoutOutputCollector collector) {
        this.context = context;
        this.collector = collector;
        instance = new Instance(blueprint, context, this::begin);
    }

    @Override
    public void nextTuple() {
        pause = REST;
        instance.step(this::step);
        LockSupport.parkNanos(pause.toNanos());
    }

    /** Storm calls this some time before it kills a topology, and still delivers acknowledgements meanwhile. */
    @Override
    public void deactivate() {
        instance.step(() -> {
            if (phase == Phase.RUNNING) {
                mark(Sequel.PAUSE);
            }
        });
    }

    @Override
    public void ack(Object id) {
        instance.step(() -> {
            Ticket ticket = (Ticket) id;
            if (isPending(ticket) && ticket.queue == marked) {
                markerAcknowledged(ticket.id);
            } else if (isPending(ticket)) {
                commit(settling.acknowledge(ticket.id));
            }
        });
    }

    @Override
    public void fail(Object id) {
        instance.step(() -> {
            if (isPending((Ticket) id)) {
                instance.abandon(Instance.LOST_TUPLE);
            }
        });
    }

    @Override
    public void close() {
        instance.shutDown();
    }

    private void begin() {
        marked = new Checkpoints();
        settling = new Checkpoints();
        outlet = new Outlet(context, instance.attempt(), collector::emitDirect);
        executor = instance.open(outlet);
        ration = new Ration();
        phase = Phase.RUNNING;
        source = null;
        mark(Sequel.MORE);
    }

    private void step() {
        if (phase == Phase.WAITING) {
            instance.attempts().verdict().ifPresent(this::obey);
        } else if (phase != Phase.ENDED) {
            advance(System.nanoTime());
        }
    }

    private void advance(long now) {
        if (marked.lostOne(now) || settling.lostOne(now)) {
            instance.abandon(Instance.LOST_TUPLE);
        } else if (phase == Phase.RUNNING && (instance.board().stopRequested() || exhausted())) {
            phase = Phase.ENDING;
            mark(Sequel.END);
        } else if (now - markedAt >= interval().toNanos()) {
            mark(phase == Phase.RUNNING ? Sequel.MORE : Sequel.END);
        } else if (phase == Phase.RUNNING && source != null) {
            read(source, now);
        }
    }

    private Duration interval() {
        return phase == Phase.RUNNING && source != null
                ? blueprint.state().run().checkpointInterval()
                : REPEAT;
    }

    /** A turn lasts until the next, as Storm calls again only once there is room for what this one has emitted. */
    private void read(StandaloneSource from, long now) {
        ration.renew(now - turnBegan, outlet.takeLargeValues());
        turnBegan = now;
        if (from.poll(blueprint.streams().isEmpty() ? Integer.MAX_VALUE : ration.left())) {
            instance.linger();
            if (ration.left() <= 0) {
                instance.push();
            }
            pause = Duration.ZERO;
        } else {
            instance.push();
            pause = from.pause();
        }
    }

    /** With state in memory only, all progress is left for the end. */
    private void mark(Sequel sequel) {
        instance.flush();
        List<SplitProgress> progress =
                source == null || blueprint.state().inMemoryOnly() ? List.of() : source.takeProgress();
        long id = marked.begin(new Checkpoint(progress, sequel == Sequel.END));
        collector.emit(
                Marker.STREAM, outlet.marker(sequel, Map.of(context.getThisTaskId(), id)), new Ticket(marked, id));
        markedAt = System.nanoTime();
        pause = Duration.ZERO;
    }

    private boolean isPending(Ticket ticket) {
        return (phase == Phase.RUNNING || phase == Phase.ENDING)
                && (ticket.queue == marked || ticket.queue == settling)
                && ticket.queue.isPending(ticket.id);
    }

    /** Positions are never ahead of saved state. */
    private void markerAcknowledged(long id) {
        if (source == null && phase == Phase.RUNNING) {
            marked.forgetAll();
            source = new StandaloneSource(assignment.open(), instance.index(), record -> {
                ration.take();
                executor.accept(record);
            });
            instance.onClose(source::close);
            return;
        }
        if (source == null) {
            marked.forgetBefore(id);
        }
        List<Checkpoint> complete = marked.acknowledge(id);
        if (!blueprint.state().isSaved()) {
            commit(complete);
        } else if (!complete.isEmpty()) {
            Ticket ticket = new Ticket(settling, settling.begin(Checkpoint.merge(complete)));
            collector.emit(Coordinator.SETTLEMENTS, new Values(instance.attempt(), marked.settled()), ticket);
        }
    }

    private void commit(List<Checkpoint> complete) {
        Checkpoint all = Checkpoint.merge(complete);
        if (source != null) {
            source.commit(all.progress());
        }
        if (!blueprint.state().inMemoryOnly()) {
            instance.reach(Milestone.COMMITTED, "");
            if (all.last()) {
                end();
            }
        } else if (all.last()) {
            phase = Phase.WAITING;
            instance.reach(Milestone.ARRIVED, outcome().name());
        }
    }

    private void obey(Outcome verdict) {
        if (verdict == Outcome.FINISHED && source != null) {
            source.commitWithoutSaving(source.takeProgress());
        }
        end();
    }

    private void end() {
        Outcome outcome = outcome();
        phase = Phase.ENDED;
        instance.close();
        instance.reach(Milestone.ENDED, outcome.name());
    }

    private Outcome outcome() {
        return exhausted() ? Outcome.FINISHED : Outcome.STOPPED;
    }

    private boolean exhausted() {
        return source != null && source.exhausted();
    }

    /** The id of a tuple that Storm tracks. Each attempt has queues of its own. */
    private record Ticket(Checkpoints queue, long id) {}

    private enum Phase {
        RUNNING,
        /** The last marker is on its way. */
        ENDING,
        /** The last marker is acknowledged, and the task waits for the {@linkplain Attempts#verdict verdict}. */
        WAITING,
        /** All is committed and closed. */
        ENDED
    }
}
