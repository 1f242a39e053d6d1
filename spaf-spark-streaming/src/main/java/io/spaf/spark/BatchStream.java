package io.spaf.spark;

import io.spaf.api.SpafException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.StreamingContext;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.dstream.InputDStream;
import org.apache.spark.util.ManualClock;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * The job's DStream, a direct one with no receiver. Its clock ticks when the batch before has ended, so batches never
 * queue up behind a slow one, and a backlog never waits for a tick. The sources' tasks make a batch last its duration.
 */
@SuppressWarnings("deprecation") // Structured Streaming cannot keep an instance alive between batches.
final class BatchStream implements AutoCloseable {
    static final String CLOCK = "org.apache.spark.util.ManualClock";

    private static final ClassTag<Report> REPORTS = ClassTag$.MODULE$.apply(Report.class);

    private final JavaSparkContext spark;
    private final StreamingContext streaming;
    private final ManualClock clock;
    private final long tickMillis;
    private volatile @Nullable JavaRDD<Report> batch;
    private volatile CompletableFuture<List<Report>> result = new CompletableFuture<>();

    private BatchStream(JavaSparkContext spark, Duration batchDuration) {
        this.spark = spark;
        tickMillis = batchDuration.toMillis();
        streaming = new StreamingContext(spark.sc(), Durations.milliseconds(tickMillis));
        clock = (ManualClock) streaming.scheduler().clock();
    }

    static BatchStream start(JavaSparkContext spark, Duration batchDuration) {
        BatchStream stream = new BatchStream(spark, batchDuration);
        JavaDStream.fromDStream(stream.new Input(), REPORTS).foreachRDD(stream::collect);
        stream.clock.setTime(System.currentTimeMillis());
        stream.streaming.start();
        return stream;
    }

    JavaSparkContext spark() {
        return spark;
    }

    /**
     * Makes this the stream's next batch, and waits for it.
     *
     * @param doomed asked now and then; once it says yes, the batch fails
     */
    List<Report> run(JavaRDD<Report> next, BooleanSupplier doomed) throws ExecutionException, InterruptedException {
        batch = next;
        result = new CompletableFuture<>();
        clock.advance(tickMillis);
        List<Report> reports = await(doomed);
        // Spark would leave the files until a garbage collection happens to find their RDDs.
        next.rdd().cleanShuffleDependencies(false);
        return reports;
    }

    /** Stops Spark. */
    @Override
    public void close() {
        streaming.stop(true, false);
    }

    private List<Report> await(BooleanSupplier doomed) throws ExecutionException, InterruptedException {
        while (true) {
            try {
                return result.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException stillRunning) {
                if (spark.sc().isStopped()) {
                    result.completeExceptionally(new SpafException(
                            "Spark has stopped, as it does when its cluster kills the application. Its log says why."));
                } else if (doomed.getAsBoolean()) {
                    spark.cancelAllJobs();
                }
            }
        }
    }

    private void collect(JavaRDD<Report> reports) {
        try {
            spark.setLocalProperty("spark.job.interruptOnCancel", "true");
            result.complete(reports.collect());
        } catch (Exception | Error e) {
            result.completeExceptionally(e);
        }
    }

    @SuppressWarnings("serial") // Only Spark's own checkpoints would serialise it, and they are off.
    private final class Input extends InputDStream<Report> {
        Input() {
            super(streaming, REPORTS);
        }

        @Override
        public Option<RDD<Report>> compute(Time time) {
            return Option.apply(Objects.requireNonNull(batch).rdd());
        }

        /** What the superclass logs is Spark's talk, to be silenced with the rest of that. */
        @Override
        public String logName() {
            return InputDStream.class.getName();
        }

        @Override
        public void start() {}

        @Override
        public void stop() {}
    }
}
