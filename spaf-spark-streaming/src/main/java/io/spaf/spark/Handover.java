package io.spaf.spark;

import io.spaf.api.JobFailedException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Joins a task to its instance's thread. The instance takes the task's input and sends parcels, which the task iterates
 * over. Only a few wait in between, so an instance may emit any amount in flat memory.
 */
final class Handover implements Iterator<Tuple2<Integer, Object>> {
    private static final int CAPACITY = 16;
    private static final Tuple2<Integer, Object> END = new Tuple2<>(Layout.DRIVER, "end");

    private final Iterator<Tuple2<Integer, Object>> input;
    private final UnaryOperator<JobFailedException> onNodeError;
    private final BlockingQueue<Tuple2<Integer, Object>> output = new ArrayBlockingQueue<>(CAPACITY);
    private volatile Future<?> work = CompletableFuture.completedFuture(null);
    private @Nullable Tuple2<Integer, Object> next;
    private volatile boolean abandoned;

    /** @param onNodeError gives what the task throws in place of a node's error */
    Handover(Iterator<Tuple2<Integer, Object>> input, UnaryOperator<JobFailedException> onNodeError) {
        this.input = input;
        this.onNodeError = onNodeError;
    }

    /** Starts the instance's side. The task's iteration ends when that has, and throws if that did. */
    void start(ExecutorService thread, Runnable batch) {
        work = thread.submit(() -> {
            try {
                batch.run();
            } finally {
                // An interrupt that user code has left behind must not keep the task from hearing of the end.
                Thread.interrupted();
                send(END);
            }
        });
    }

    /** The task's next input, or null after the last. */
    synchronized @Nullable Tuple2<Integer, Object> receive() {
        checkWanted();
        return input.hasNext() ? input.next() : null;
    }

    void send(Tuple2<Integer, Object> parcel) {
        checkWanted();
        try {
            output.put(parcel);
        } catch (InterruptedException e) {
            throw cancelled(e);
        }
    }

    /** Throws once the task is gone. */
    void checkWanted() {
        if (abandoned) {
            // As an interrupt, no error policy takes it for the fault of a record.
            throw cancelled(new InterruptedException("The batch was given up"));
        }
    }

    /** Ends both sides if they still run. Once this returns, Spark may free the task's input. */
    void abandon() {
        abandoned = true;
        work.cancel(true);
        synchronized (this) {
            output.clear();
            output.add(END);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // END is a marker.
    public boolean hasNext() {
        try {
            if (next == null) {
                next = output.take();
            }
            if (next == END) {
                work.get();
                checkWanted();
            }
            return next != END;
        } catch (InterruptedException e) {
            throw cancelled(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof JobFailedException error
                    ? onNodeError.apply(error)
                    : new IllegalStateException(e.getCause());
        }
    }

    @Override
    public Tuple2<Integer, Object> next() {
        Tuple2<Integer, Object> parcel = hasNext() ? next : null;
        if (parcel == null) {
            throw new NoSuchElementException();
        }
        next = null;
        return parcel;
    }

    private static RuntimeException cancelled(InterruptedException cause) {
        return new IllegalStateException("The batch was interrupted", cause);
    }
}
