package io.spaf.runtime.state;

import org.jspecify.annotations.Nullable;

/** The place of one named state. Null is an empty one. */
interface Slot {
    @Nullable
    Object read();

    void write(@Nullable Object value);

    /** Throws if the state cannot be changed now. Called before any change in place. */
    default void checkWritable() {}
}
