/**
 * Reads the topology language, which {@link io.spaf.api.Topology#describe} writes. A file goes from text to statements,
 * is checked as a graph, gets its types, and ends as a {@link io.spaf.cli.language.Sketch}.
 */
@NullMarked
package io.spaf.cli.language;

import org.jspecify.annotations.NullMarked;
