package io.spaf.runtime.state;

import org.jspecify.annotations.Nullable;

/** The place of one named state. Null is an empty one. */
interface Slot {
    @Nullable
    Object read();

    /** Notes in the journal what was there before. */
    void write(@Nullable Object value);

    /** Where changes in place are noted. */
    Journal journal();

    /** Puts an equal value in place of the present one, which is no write as far as its time to live goes. */
    default void replace(Object value) {
        write(value);
    }

    /** Throws if the state cannot be changed now. Called before any change in place. */
    default void checkWritable() {}
}
