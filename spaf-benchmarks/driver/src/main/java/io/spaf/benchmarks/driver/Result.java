package io.spaf.benchmarks.driver;

import io.spaf.benchmarks.work.Reading;

/** One trial whose output was right. Its rates leave the warm-up out. */
record Result(long records, Reading warm, Reading end) {
    double perSecond() {
        return timed() * 1e3 / Math.max(1, end.millis() - warm.millis());
    }

    double perCpuSecond() {
        return timed() * 1e3 / Math.max(1, end.cpuMillis() - warm.cpuMillis());
    }

    /** How many it kept busy. */
    double cores() {
        return perSecond() / perCpuSecond();
    }

    double peakMegabytes() {
        return end.peakKilobytes() / 1024.0;
    }

    /** From the start of the JVM to the last output. */
    double wholeSeconds() {
        return end.millis() / 1e3;
    }

    double wholeCpuSeconds() {
        return end.cpuMillis() / 1e3;
    }

    private long timed() {
        return Math.max(1, records - warm.records());
    }
}
