/**
 * What runs on the workers. A provider feeds a {@link io.spaf.runtime.stage.StageExecutor} from a {@link
 * io.spaf.runtime.stage.SourceRunner} or with packets, and calls each from one thread at a time.
 */
@NullMarked
package io.spaf.runtime.stage;

import org.jspecify.annotations.NullMarked;
