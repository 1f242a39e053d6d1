/** What every provider must do, as tests against the public API. See {@link io.spaf.conformance.provider.ProviderSuite}. */
@NullMarked
package io.spaf.conformance.provider;

import org.jspecify.annotations.NullMarked;
