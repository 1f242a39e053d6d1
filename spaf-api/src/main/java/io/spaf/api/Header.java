package io.spaf.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A name and its bytes, which may be null or empty. Immutable. */
public final class Header {
    private final String name;
    private final byte @Nullable [] value;

    public Header(String name, byte @Nullable [] value) {
        this.name = Objects.requireNonNull(name, "A header needs a name");
        this.value = value == null ? null : value.clone();
    }

    public String name() {
        return name;
    }

    /** A copy of the bytes. */
    public byte @Nullable [] value() {
        return value == null ? null : value.clone();
    }

    /** The bytes read as UTF-8. */
    public @Nullable String text() {
        return value == null ? null : new String(value, UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Header that && name.equals(that.name) && Arrays.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + Arrays.hashCode(value);
    }

    @Override
    public String toString() {
        return name + "=" + text();
    }
}
