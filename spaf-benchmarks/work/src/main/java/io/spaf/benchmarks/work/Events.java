package io.spaf.benchmarks.work;

import java.io.Serializable;
import java.time.Duration;

/**
 * Gives each number a key, a time and an amount. Time rises through each half of the numbers, and is the same in both.
 *
 * @param half how many numbers each half has
 */
public record Events(Workload workload, long half) implements Serializable {
    public static final Duration WINDOW = Duration.ofSeconds(10);
    public static final Duration SESSION_GAP = Duration.ofSeconds(2);

    private static final long KEYS = 10_000;
    private static final long MILLION = 1_000_000;

    /** A line of output. */
    public static String spell(long key, long startMillis, long sum) {
        return key + " " + startMillis + " " + sum;
    }

    public static long amountOf(long number) {
        return number % 97;
    }

    public long keyOf(long number) {
        Progress.note(number);
        if (workload == Workload.MILLION_KEYS) {
            return (number < half ? number : number - half + MILLION / 2) % MILLION;
        }
        return workload == Workload.HOT_KEY && number % 10 != 0 ? 0 : number % KEYS;
    }

    /** A window has 500,000 records, or a million with as many keys. Between sessions all keys rest for 5 s. */
    public long timeOf(long number) {
        long step = number < half ? number : number - half;
        long time = workload == Workload.MILLION_KEYS ? step / 50 : step / 25;
        return workload == Workload.SESSIONS ? time + time / 10_000 * 5_000 : time;
    }
}
