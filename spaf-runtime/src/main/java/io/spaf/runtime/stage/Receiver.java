package io.spaf.runtime.stage;

import io.spaf.api.Collector;
import org.jspecify.annotations.Nullable;

/** The end of an edge within a stage. */
@FunctionalInterface
interface Receiver extends Collector<@Nullable Object, @Nullable Object> {
    @Override
    void collect(@Nullable Object key, @Nullable Object value);
}
