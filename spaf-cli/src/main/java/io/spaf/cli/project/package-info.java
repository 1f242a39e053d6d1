/**
 * Turns a {@link io.spaf.cli.language.Sketch} into the files of a Maven project. The text of those files is in the
 * FreeMarker templates beside these classes, which read the public records here.
 */
@NullMarked
package io.spaf.cli.project;

import org.jspecify.annotations.NullMarked;
