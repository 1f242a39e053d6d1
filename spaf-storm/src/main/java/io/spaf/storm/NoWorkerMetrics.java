package io.spaf.storm;

import java.util.Map;
import org.apache.storm.generated.WorkerMetrics;
import org.apache.storm.metricstore.WorkerMetricsProcessor;

/** Drops a supervisor's figures, which Storm would send to whatever listens on Nimbus's port. Public only for Storm. */
public final class NoWorkerMetrics implements WorkerMetricsProcessor {
    @Override
    public void prepare(Map<String, Object> configuration) {}

    @Override
    public void processWorkerMetrics(Map<String, Object> configuration, WorkerMetrics metrics) {}
}
