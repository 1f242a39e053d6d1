/** Shows a job's {@link io.spaf.api.NodeMetrics} in Micrometer, on a Prometheus endpoint, and to engines. */
@NullMarked
package io.spaf.runtime.metrics;

import org.jspecify.annotations.NullMarked;
