/**
 * What happens where a job is submitted, on any engine: settings, checks, the checkpoint folder and the job's handle. A
 * provider implements {@link io.spaf.runtime.job.Engine} and returns an {@link io.spaf.runtime.job.EngineContext}.
 */
@NullMarked
package io.spaf.runtime.job;

import org.jspecify.annotations.NullMarked;
