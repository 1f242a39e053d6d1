package io.spaf.runtime.plan;

import java.io.Serializable;

/**
 * A bounded broadcast or table, which each instance of a stage reads for itself before any other record. So it comes
 * first on every engine with nothing held back in memory, and is there again after a restart.
 *
 * @param plan the nodes that feed the edge, at parallelism 1
 * @param exchange the output of that plan which leads into the stage
 */
public record Preload(Plan plan, Exchange exchange) implements Serializable {}
