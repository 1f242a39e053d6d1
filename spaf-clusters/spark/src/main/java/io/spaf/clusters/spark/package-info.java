/** What only Spark's uber-jar holds. */
@NullMarked
package io.spaf.clusters.spark;

import org.jspecify.annotations.NullMarked;
