package io.spaf.flink;

import io.spaf.api.Node.SourceNode;
import io.spaf.runtime.stage.SplitDiscovery;
import io.spaf.runtime.stage.SplitProgress;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Split;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.apache.flink.types.StringValue;
import org.jspecify.annotations.Nullable;

/** Deals a source's splits out to its readers in turn. Flink calls it from one thread. */
final class SplitAssigner implements SplitEnumerator<FlinkSplit, SplitAssigner.State> {
    /** Keeps each message to a reader well under Flink's frame size. */
    private static final int SPLITS_PER_MESSAGE = 1000;

    private final SourceNode node;
    private final ConnectorContext context;
    private final SplitEnumeratorContext<FlinkSplit> flink;
    private final RunFolder folder;
    private final Set<String> known;
    private final Map<Integer, List<FlinkSplit>> waiting = new HashMap<>();
    private @Nullable SplitDiscovery discovery;
    private Closeable lease = () -> {};
    private int turn;
    private boolean listed;

    SplitAssigner(
            SourceNode node,
            ConnectorContext context,
            SplitEnumeratorContext<FlinkSplit> flink,
            State state,
            RunFolder folder) {
        this.node = node;
        this.context = context;
        this.flink = flink;
        this.folder = folder;
        this.known = new HashSet<>(state.known);
        this.turn = known.size() - state.unassigned.size();
        state.unassigned.forEach(this::deal);
    }

    /** An enumerator lives in the job manager for as long as the job does, also while that waits for workers. */
    @Override
    public void start() {
        try {
            lease = folder.hold();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        discovery = new SplitDiscovery(
                node,
                context,
                known,
                splits -> flink.runInCoordinatorThread(() -> found(splits)),
                error -> flink.runInCoordinatorThread(() -> {
                    throw NoRestart.ifOurs(error);
                }));
    }

    @Override
    public void addReader(int reader) {
        serve(reader);
    }

    @Override
    public void addSplitsBack(List<FlinkSplit> splits, int reader) {
        waitingFor(reader).addAll(splits);
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        serve(reader);
    }

    @Override
    public State snapshotState(long checkpointId) {
        return new State(
                Set.copyOf(known),
                waiting.values().stream().flatMap(List::stream).toList());
    }

    @Override
    public void close() throws IOException {
        if (discovery != null) {
            discovery.close();
        }
        lease.close();
    }

    private void found(List<Split> splits) {
        for (Split split : splits) {
            known.add(split.id());
            deal(new FlinkSplit(new SplitProgress(split, false)));
        }
        if (listed && splits.isEmpty()) {
            return;
        }
        listed = true;
        flink.registeredReaders().keySet().forEach(this::serve);
    }

    private void deal(FlinkSplit split) {
        waitingFor(Math.floorMod(turn++, context.parallelism())).add(split);
    }

    private void serve(int reader) {
        List<FlinkSplit> splits = waitingFor(reader);
        for (int from = 0; from < splits.size(); from += SPLITS_PER_MESSAGE) {
            List<FlinkSplit> some = splits.subList(from, Math.min(splits.size(), from + SPLITS_PER_MESSAGE));
            flink.assignSplits(new SplitsAssignment<>(Map.of(reader, List.copyOf(some))));
        }
        splits.clear();
        if (listed) {
            flink.sendEventToSourceReader(reader, Assigned.INSTANCE);
        }
    }

    private List<FlinkSplit> waitingFor(int reader) {
        return waiting.computeIfAbsent(reader, unused -> new ArrayList<>());
    }

    /** Tells a reader that it has its share of the splits found so far. For a bounded source there will be no more. */
    enum Assigned implements SourceEvent {
        INSTANCE
    }

    /** The ids of all splits found so far, and those splits that no reader has yet. */
    record State(Set<String> known, List<FlinkSplit> unassigned) {
        void write(DataOutput out) throws IOException {
            out.writeInt(known.size());
            for (String id : known) {
                StringValue.writeString(id, out);
            }
            out.writeInt(unassigned.size());
            for (FlinkSplit split : unassigned) {
                split.write(out);
            }
        }

        static State read(DataInput in) throws IOException {
            State state = new State(new HashSet<>(), new ArrayList<>());
            for (int left = in.readInt(); left > 0; left--) {
                state.known.add(StringValue.readString(in));
            }
            for (int left = in.readInt(); left > 0; left--) {
                state.unassigned.add(FlinkSplit.read(in));
            }
            return state;
        }
    }
}
