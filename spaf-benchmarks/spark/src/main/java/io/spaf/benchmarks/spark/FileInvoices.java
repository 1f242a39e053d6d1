package io.spaf.benchmarks.spark;

import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/** DStreams have no CSV format. Lines are split at commas and written by concatenation, which is quick and quotes nothing. */
@SuppressWarnings("deprecation") // DStreams are what SPAF runs on.
final class FileInvoices {
    private FileInvoices() {}

    /** The first batch has all the files, so the job stops after it. */
    static void define(JavaStreamingContext spark, Task task) {
        spark.fileStream(task.input(), LongWritable.class, Text.class, TextInputFormat.class, file -> true, false)
                .map(line -> line._2().toString())
                .filter(line -> !line.equals(Order.CSV_HEADER))
                .map(line -> parse(line).toInvoice().toCsv())
                .foreachRDD(batch -> {
                    if (batch.getNumPartitions() > 0) {
                        batch.saveAsTextFile(task.output());
                        new Thread(() -> spark.stop(false)).start();
                    }
                });
    }

    private static Order parse(String line) {
        String[] cells = line.split(",", -1);
        return new Order(
                Long.parseLong(cells[0]),
                Long.parseLong(cells[1]),
                Long.parseLong(cells[2]),
                Long.parseLong(cells[3]),
                cells[4],
                cells[5]);
    }
}
