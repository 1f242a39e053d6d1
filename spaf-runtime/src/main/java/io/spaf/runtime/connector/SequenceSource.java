package io.spaf.runtime.connector;

import io.spaf.spi.ConnectorContext;
import io.spaf.spi.RecordType;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitFinder;
import io.spaf.spi.SplitOutput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Cuts the numbers into one range for each reader. A position is {@code 1:NEXT:END}, where 1 is its version. */
record SequenceSource(long count) implements SourceConnector {
    @Override
    public boolean bounded() {
        return true;
    }

    @Override
    public String identity() {
        return "sequence of " + count;
    }

    @Override
    public String locate(String splitId) {
        return "number";
    }

    @Override
    public RecordType recordType() {
        return new RecordType(Void.class, Long.class);
    }

    /** A resumed run keeps the ranges that it has, whatever its parallelism is now. */
    @Override
    public SplitFinder openFinder(ConnectorContext context) {
        return known -> known.isEmpty() ? ranges(context.parallelism()) : List.of();
    }

    @Override
    public SourceReader openReader(ConnectorContext context) {
        return new Reader();
    }

    private List<Split> ranges(int parts) {
        List<Split> splits = new ArrayList<>();
        long start = 0;
        for (int part = 0; part < parts; part++) {
            long end = start + count / parts + (part < count % parts ? 1 : 0);
            splits.add(new Split("range-" + part, position(start, end)));
            start = end;
        }
        return splits;
    }

    private static String position(long next, long end) {
        return "1:" + next + ":" + end;
    }

    private record Range(long next, long end, SplitOutput output) {}

    private static final class Reader implements SourceReader {
        private final Deque<Range> ranges = new ArrayDeque<>();

        @Override
        public void add(Split split, SplitOutput output) {
            String[] parts = split.position().split(":", -1);
            ranges.add(new Range(Long.parseLong(parts[1]), Long.parseLong(parts[2]), output));
        }

        @Override
        public boolean poll(int limit) {
            Range range = ranges.poll();
            if (range == null) {
                return false;
            }
            long stop = range.next + Math.min(limit, range.end - range.next);
            for (long number = range.next; number < stop; number++) {
                range.output.emit(number, Long.valueOf(number));
            }
            range.output.advance(position(stop, range.end));
            if (stop == range.end) {
                range.output.finish();
            } else {
                ranges.push(new Range(stop, range.end, range.output));
            }
            return true;
        }
    }
}
