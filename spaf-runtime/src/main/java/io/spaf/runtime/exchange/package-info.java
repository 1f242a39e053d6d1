/** Encodes, batches and addresses the records that leave a stage, so that engines carry nothing but bytes. */
@NullMarked
package io.spaf.runtime.exchange;

import org.jspecify.annotations.NullMarked;
