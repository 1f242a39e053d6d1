package io.spaf.api.flow;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The key of a window's result. The window holds its start but not its end. */
public record Windowed<K extends @Nullable Object>(K key, Instant start, Instant end) {}
