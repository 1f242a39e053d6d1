/** Applications that are submitted to clusters. They know only the API, as a user's would. */
@NullMarked
package io.spaf.clusters.applications;

import org.jspecify.annotations.NullMarked;
