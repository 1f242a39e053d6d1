package io.spaf.runtime.stage;

import io.spaf.spi.Split;
import java.io.Serializable;

/** How far a split has been read, and whether that is its end. */
public record SplitProgress(Split split, boolean finished) implements Serializable {}
