/**
 * What an application is written against: a {@link io.spaf.api.Topology} of sources, processors and sinks, and the
 * {@link io.spaf.api.Context} that runs it. Start at {@link io.spaf.api.StreamProcessing}.
 */
@NullMarked
package io.spaf.api;

import org.jspecify.annotations.NullMarked;
