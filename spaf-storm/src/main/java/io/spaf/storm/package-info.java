/**
 * Translates a plan into a Storm topology: a spout for each stage that starts at a source, and a bolt for each other
 * stage. Packets travel as tuples, and sources commit when Storm has acknowledged a marker that was sent after them.
 */
@NullMarked
package io.spaf.storm;

import org.jspecify.annotations.NullMarked;
