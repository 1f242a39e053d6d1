package io.spaf.benchmarks.work;

/** The table of the join, whose rows are numbered from 0. Every record has a row. */
public final class Customers {
    public static final long COUNT = 100_000;

    private Customers() {}

    public static String nameOf(long row) {
        return "customer-" + row;
    }

    public static long rowOf(long number) {
        Progress.note(number);
        return number * 7919 % COUNT;
    }

    /** A line of output. */
    public static String spell(long number, String name) {
        return number + " " + name;
    }
}
