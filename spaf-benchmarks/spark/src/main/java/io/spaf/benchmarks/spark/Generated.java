package io.spaf.benchmarks.spark;

import io.spaf.benchmarks.work.Customers;
import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Pictures;
import io.spaf.benchmarks.work.Steps;
import io.spaf.benchmarks.work.Task;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** The jobs on generated records. Each batch holds over a second's work, so that Spark never waits for a tick. */
@SuppressWarnings("deprecation") // DStreams are what SPAF runs on.
record Generated(JavaStreamingContext spark, Task task) {
    void chain() {
        digest(numbers(20_000_000)
                .map(Steps::generate)
                .map(Steps::trim)
                .map(Steps::upperCase)
                .filter(Steps::keep)
                .map(Steps::replace)
                .map(Steps::substring));
    }

    /**
     * DStreams have no event time, so the window is part of the key.
     *
     * @param perBatch must come to whole windows, which spares Spark all state between batches
     */
    void sums(long perBatch) {
        Events events = task.events();
        long size = Events.WINDOW.toMillis();
        digest(numbers(perBatch)
                .mapToPair(number -> new Tuple2<>(
                        new Tuple2<>(events.keyOf(number), events.timeOf(number) / size * size),
                        Events.amountOf(number)))
                .reduceByKey(Long::sum, Task.PARALLELISM)
                .map(sum -> Events.spell(sum._1()._1(), sum._1()._2(), sum._2())));
    }

    /** The table is partitioned and cached, so that only the stream is shuffled. */
    void join() {
        JavaPairRDD<Long, String> names = range(0, Customers.COUNT)
                .mapToPair(row -> new Tuple2<>(row, Customers.nameOf(row)))
                .partitionBy(new HashPartitioner(Task.PARALLELISM))
                .cache();
        digest(numbers(400_000)
                .mapToPair(number -> new Tuple2<>(Customers.rowOf(number), number))
                .transformToPair(batch -> batch.join(names))
                .map(pair -> Customers.spell(pair._2()._1(), pair._2()._2())));
    }

    void pictures() {
        digest(numbers(3_000).map(Pictures::take).repartition(Task.PARALLELISM).map(Pictures::inspect));
    }

    /** Each batch has a partition from either half of the numbers. */
    private JavaDStream<Long> numbers(long perBatch) {
        long half = task.records() / 2;
        Queue<JavaRDD<Long>> batches = new ArrayDeque<>();
        for (long from = 0; from < half; from += perBatch / 2) {
            long to = Math.min(half, from + perBatch / 2);
            batches.add(range(from, to).union(range(half + from, half + to)));
        }
        return spark.queueStream(batches);
    }

    @SuppressWarnings("unchecked") // Java sees Scala's RDD[Long] as one of objects.
    private JavaRDD<Long> range(long from, long to) {
        JavaRDD<?> numbers = spark.sparkContext().sc().range(from, to, 1, 1).toJavaRDD();
        return (JavaRDD<Long>) numbers;
    }

    private static void digest(JavaDStream<String> lines) {
        lines.foreachRDD(batch -> batch.foreachPartition(part -> part.forEachRemaining(Digest.open()::add)));
    }
}
