/** The build step that packs SPAF for use without a checkout. */
@NullMarked
package io.spaf.archive;

import org.jspecify.annotations.NullMarked;
