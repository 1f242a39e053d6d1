package io.spaf.benchmarks.work;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Each workload's right output, by a plain loop. */
public final class Expected {
    private final Digest digest = new Digest();
    private final long half;

    private Expected(long half) {
        this.half = half;
    }

    public static Digest.Total of(Workload workload, long records) {
        Expected expected = new Expected(records / 2);
        expected.work(workload);
        return expected.digest.total();
    }

    private void work(Workload workload) {
        Events events = new Events(workload, half);
        switch (workload) {
            case CHAIN -> each(Steps::all);
            case WINDOWS, MILLION_KEYS, HOT_KEY -> windows(events::keyOf, events::timeOf, Events::amountOf);
            case SESSIONS -> sessions(events);
            case JOIN -> each(number -> Customers.spell(number, Customers.nameOf(Customers.rowOf(number))));
            case PICTURES -> each(number -> Pictures.inspect(Pictures.take(number)));
            case KAFKA, RABBITMQ -> each(id -> order(id).toInvoice().toJson());
            case KAFKA_WINDOWS ->
                windows(
                        id -> order(id).customer(),
                        id -> order(id).millis(),
                        id -> order(id).cents());
            case CSV -> each(id -> order(id).toInvoice().toCsv());
        }
    }

    private Order order(long id) {
        return Order.of(id, half);
    }

    private void each(LongFunction<@Nullable String> work) {
        for (long number = 0; number < 2 * half; number++) {
            String line = work.apply(number);
            if (line != null) {
                digest.add(line);
            }
        }
    }

    private void windows(LongUnaryOperator keyOf, LongUnaryOperator timeOf, LongUnaryOperator amountOf) {
        long size = Events.WINDOW.toMillis();
        Map<Long, Sum> open = new HashMap<>();
        for (long turn = 0; turn < 2 * half; turn++) {
            long number = inOrderOfTime(turn);
            long start = timeOf.applyAsLong(number) / size * size;
            add(open, keyOf.applyAsLong(number), start, 1, amountOf.applyAsLong(number));
        }
        open.forEach(this::close);
    }

    private void sessions(Events events) {
        Map<Long, Sum> open = new HashMap<>();
        for (long turn = 0; turn < 2 * half; turn++) {
            long number = inOrderOfTime(turn);
            add(
                    open,
                    events.keyOf(number),
                    events.timeOf(number),
                    Events.SESSION_GAP.toMillis(),
                    Events.amountOf(number));
        }
        open.forEach(this::close);
    }

    private long inOrderOfTime(long turn) {
        return turn / 2 + turn % 2 * half;
    }

    /** Adds to the key's open sum, unless that has had nothing for {@code gap} or longer. */
    private void add(Map<Long, Sum> open, long key, long time, long gap, long amount) {
        Sum sum = open.get(key);
        if (sum == null || time - sum.last >= gap) {
            if (sum != null) {
                close(key, sum);
            }
            sum = new Sum(time);
            open.put(key, sum);
        }
        sum.last = time;
        sum.amount += amount;
    }

    private void close(long key, Sum sum) {
        digest.add(Events.spell(key, sum.start, sum.amount));
    }

    private static final class Sum {
        final long start;
        long last;
        long amount;

        Sum(long start) {
            this.start = start;
        }
    }
}
