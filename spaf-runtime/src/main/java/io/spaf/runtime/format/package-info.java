/** The formats that come with SPAF: text, bytes and JSON. */
@NullMarked
package io.spaf.runtime.format;

import org.jspecify.annotations.NullMarked;
