/** The cases that run on each engine's real cluster, and what an engine's module needs to start one. */
@NullMarked
package io.spaf.clusters;

import org.jspecify.annotations.NullMarked;
