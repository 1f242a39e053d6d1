/**
 * What the command line puts in an application's own JVM: it calls {@code main}, words a failure, and draws topologies.
 * It shares a classpath with an engine, so it uses only the JDK and SPAF's API.
 */
@NullMarked
package io.spaf.cli.launch;

import org.jspecify.annotations.NullMarked;
