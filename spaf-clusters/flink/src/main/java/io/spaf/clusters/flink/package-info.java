/** Applications for the cases that only Flink's cluster runs. */
@NullMarked
package io.spaf.clusters.flink;

import org.jspecify.annotations.NullMarked;
