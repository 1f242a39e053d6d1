package io.spaf.flink;

import io.spaf.runtime.metrics.EngineMeters;
import java.util.function.LongSupplier;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** Shows a stage's metrics in its operator's group, under {@code spaf.node.NAME}. */
record FlinkMeters(MetricGroup operator) implements EngineMeters {
    @Override
    public void counter(String node, String name, LongSupplier value) {
        groupOf(node).counter(name, new Reading(value));
    }

    @Override
    public void gauge(String node, String name, LongSupplier value) {
        groupOf(node).gauge(name, value::getAsLong);
    }

    private MetricGroup groupOf(String node) {
        return operator.addGroup("spaf").addGroup("node", node);
    }

    /** Flink's reporters only read a counter, and the runtime does the counting. */
    private record Reading(LongSupplier value) implements Counter {
        @Override
        public long getCount() {
            return value.getAsLong();
        }

        @Override
        public void inc() {
            inc(1);
        }

        @Override
        public void inc(long by) {
            throw new UnsupportedOperationException("SPAF's counters can only be read");
        }

        @Override
        public void dec() {
            inc(-1);
        }

        @Override
        public void dec(long by) {
            inc(-by);
        }
    }
}
