package io.spaf.runtime.stage;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.spaf.api.SpafException;
import io.spaf.api.flow.Operation.Lookup;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Envelope;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One instance of a look-up. Answers arrive on any thread, and are emitted on the stage's, in the order of asking. */
final class Lookups {
    private final String node;
    private final Guard guard;
    private final Lookup<@Nullable Object, @Nullable Object, @Nullable Object> lookup;
    private final Cursor cursor;
    private final Receiver next;
    private final Copier copier = new Copier();
    private final Queue<Pending> pending = new ArrayDeque<>();

    @SuppressWarnings("unchecked") // The compiler checked the pipeline's types.
    Lookups(String node, Lookup<?, ?, ?> lookup, Guard guard, Cursor cursor, Receiver next) {
        this.node = node;
        this.guard = guard;
        this.lookup = (Lookup<@Nullable Object, @Nullable Object, @Nullable Object>) Clones.forNode(node, lookup);
        this.cursor = cursor;
        this.next = next;
    }

    void ask(@Nullable Object key, @Nullable Object value) {
        Envelope record;
        try {
            // The parent may reuse both while the request is still under way.
            record = cursor.wrap(copier.copy(key), guard.forgives() ? copier.copy(value) : null);
        } catch (RuntimeException | Error e) {
            throw cursor.blame(node, e);
        }
        long floor = cursor.floor;
        while (pending.size() >= lookup.concurrency() || hasAnswer()) {
            emitFirst();
        }
        cursor.begin(record, floor);
        pending.add(request(record, floor, value));
    }

    /** Emits the answers that are next in line, between records. With {@code all} it waits for every one. */
    void drain(boolean all) {
        while (all ? !pending.isEmpty() : hasAnswer()) {
            emitFirst();
            cursor.end();
        }
    }

    /** The watermark that the stage must not pass yet. An earlier look-up may have held up any record in the line. */
    long floor() {
        return pending.stream().mapToLong(Pending::floor).min().orElse(Envelope.END);
    }

    private boolean hasAnswer() {
        Pending first = pending.peek();
        return first != null && (first.answer.isDone() || System.nanoTime() - first.deadline > 0);
    }

    private void emitFirst() {
        Pending first = pending.remove();
        cursor.begin(first.record, first.floor);
        Object answer;
        try {
            answer = await(first);
        } catch (Exception | Error e) {
            @Nullable Object[] later = new Object[1];
            Envelope record = first.record;
            if (!guard.retry(() -> record, () -> later[0] = await(request(record, first.floor, record.value())), e)) {
                return;
            }
            answer = later[0];
        }
        next.collect(first.record.key(), answer);
    }

    /** A request that cannot even be made fails in its turn, like any other. */
    @SuppressWarnings("NullAway") // It does not see that the type arguments are nullable.
    private Pending request(Envelope record, long floor, @Nullable Object value) {
        CompletableFuture<?> answer;
        try {
            answer = lookup.request()
                    .apply(copier.copy(record.key()), copier.copy(value))
                    .toCompletableFuture();
        } catch (Exception | Error e) {
            answer = CompletableFuture.failedFuture(e);
        }
        return new Pending(
                record, floor, answer, System.nanoTime() + lookup.timeout().toNanos());
    }

    private @Nullable Object await(Pending request) throws Exception {
        try {
            return request.answer.get(request.deadline - System.nanoTime(), NANOSECONDS);
        } catch (TimeoutException e) {
            throw new SpafException("No answer came within " + lookup.timeout().toMillis() + " ms.", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    private record Pending(Envelope record, long floor, CompletableFuture<?> answer, long deadline) {}
}
