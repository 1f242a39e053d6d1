/**
 * The {@code file} connector. A source reads a file or a folder, one split a file, and can follow it. A sink writes into
 * a folder, where a file appears only once it is whole and on disk.
 */
@NullMarked
package io.spaf.connectors.file;

import org.jspecify.annotations.NullMarked;
