package io.spaf.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a processor class should run, unless the call that adds it to a topology says otherwise. */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ExecutionHints {
    /** The number of parallel instances, in place of {@code context.parallelism}. */
    int parallelism();
}
