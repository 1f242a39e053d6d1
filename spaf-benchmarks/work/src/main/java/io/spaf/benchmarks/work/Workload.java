package io.spaf.benchmarks.work;

import java.util.Locale;

/** The jobs. Each takes the records numbered from 0, as two equal halves that are read side by side. */
public enum Workload {
    /** {@link Steps}, one after the other. */
    CHAIN("Five light steps", Medium.GENERATED, 240_000_000),
    /** The sum of {@link Events#amountOf} for each key and tumbling window. */
    WINDOWS("A windowed sum", Medium.GENERATED, 240_000_000),
    MILLION_KEYS("A windowed sum of a million keys, none twice in a window", Medium.GENERATED, 4_000_000),
    HOT_KEY("A windowed sum with nine records in ten on one key", Medium.GENERATED, 240_000_000),
    /** The same sum for each key and session. */
    SESSIONS("Sessions", Medium.GENERATED, 16_000_000),
    /** Each record with its customer's name, from a table of {@link Customers#COUNT} generated rows. */
    JOIN("A stream joined to a table", Medium.GENERATED, 48_000_000),
    /** {@link Pictures}, made in one step, dealt out over all instances, and looked at in the next. */
    PICTURES("Pictures of 200 KB across a rebalance", Medium.GENERATED, 160_000),
    /** Each {@link Order} becomes an {@link Invoice}, both in JSON, under the same key. */
    KAFKA("Kafka to Kafka, with JSON", Medium.KAFKA, 6_000_000),
    /** The sum of orders' cents for each customer and tumbling window, as text. Later orders follow, to close them. */
    KAFKA_WINDOWS("A windowed sum from Kafka to Kafka", Medium.KAFKA, 6_000_000),
    RABBITMQ("RabbitMQ to RabbitMQ, with JSON", Medium.RABBITMQ, 600_000),
    /** Orders to invoices again, from a folder of two files with headers. The output may have headers. */
    CSV("CSV files to CSV files", Medium.FILES, 16_000_000);

    private final String title;
    private final Medium medium;
    private final long records;

    Workload(String title, Medium medium, long records) {
        this.title = title;
        this.medium = medium;
        this.records = records;
    }

    public String title() {
        return title;
    }

    public Medium medium() {
        return medium;
    }

    /** How many records keep a quick contender busy for some seconds. */
    public long records() {
        return records;
    }

    /** How rarely {@link Progress} looks at a record. A power of two. */
    public int stride() {
        return this == PICTURES || this == RABBITMQ ? 16 : 1024;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Where a workload's records come from and go to. */
    public enum Medium {
        /** The job makes the numbers itself, and gives its output to a {@link Digest}. */
        GENERATED,
        /** Topics of two partitions, with text keys. */
        KAFKA,
        /** Durable queues of persistent messages. */
        RABBITMQ,
        FILES
    }
}
