/**
 * The commands of {@code bin/spaf}. Each checks what it was given, and tells the script which JVM to become. They know
 * only a folder that holds one folder of jars for each engine, and nothing of how that was built.
 */
@NullMarked
package io.spaf.cli;

import org.jspecify.annotations.NullMarked;
