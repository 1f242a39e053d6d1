package io.spaf.spi;

import java.io.Serializable;

/**
 * A part of a source that one reader reads in order, such as a partition or a file, and how far it has got.
 *
 * <p>Both strings are the connector's own. They are saved in checkpoints, so later releases must still understand
 * them, and they must hold no secret.
 *
 * @param id names the split for good
 * @param position where reading goes on
 */
public record Split(String id, String position) implements Serializable {}
