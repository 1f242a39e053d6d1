/**
 * What engines, connectors and formats implement. Each of {@link io.spaf.spi.StreamProcessingProvider}, {@link
 * io.spaf.spi.ConnectorsProvider} and {@link io.spaf.spi.Format} is found by {@link java.util.ServiceLoader}.
 */
@NullMarked
package io.spaf.spi;

import org.jspecify.annotations.NullMarked;
