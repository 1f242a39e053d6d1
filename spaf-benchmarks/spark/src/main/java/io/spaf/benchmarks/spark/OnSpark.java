package io.spaf.benchmarks.spark;

import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import java.io.IOException;
import org.apache.spark.SparkConf;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/** Runs the variant {@code defaults}, or {@code tuned} with Kryo and backpressure. Batches are as long as SPAF's. */
@SuppressWarnings("deprecation") // DStreams are what SPAF runs on.
public final class OnSpark {
    private OnSpark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, OnSpark::run);
    }

    private static void run(Task task) throws InterruptedException {
        JavaStreamingContext spark = new JavaStreamingContext(configure(task), Durations.seconds(1));
        Generated generated = new Generated(spark, task);
        switch (task.workload()) {
            case CHAIN -> generated.chain();
            case WINDOWS -> generated.sums(3_000_000);
            case HOT_KEY -> generated.sums(8_000_000);
            case MILLION_KEYS -> generated.sums(1_000_000);
            case JOIN -> generated.join();
            case PICTURES -> generated.pictures();
            case KAFKA -> KafkaInvoices.define(spark, task);
            case CSV -> FileInvoices.define(spark, task);
            case SESSIONS, KAFKA_WINDOWS -> throw new IllegalArgumentException("DStreams have no event time");
            case RABBITMQ -> throw new IllegalArgumentException("Spark has no connector for RabbitMQ");
        }
        spark.start();
        spark.awaitTermination();
        spark.sparkContext().stop();
    }

    private static SparkConf configure(Task task) {
        SparkConf conf = new SparkConf()
                .setAppName("benchmark")
                .setMaster("local[" + Task.PARALLELISM + "]")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                // Files that were there before the start count too.
                .set("spark.streaming.fileStream.minRememberDuration", "1d");
        if (task.variant().equals("tuned")) {
            conf.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                    .set("spark.streaming.backpressure.enabled", "true")
                    .set("spark.streaming.backpressure.initialRate", "500000");
        }
        return conf;
    }
}
