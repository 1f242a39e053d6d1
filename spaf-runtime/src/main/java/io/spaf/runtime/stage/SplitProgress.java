package io.spaf.runtime.stage;

import io.spaf.runtime.exchange.Envelope;
import io.spaf.spi.Split;
import java.io.Serializable;

/**
 * How far a split has been read, and whether that is its end.
 *
 * @param latest the latest event time so far, from which a restart gets the split's watermark back
 */
public record SplitProgress(Split split, boolean finished, long latest) implements Serializable {
    /** For a split of which no record has had a time yet. */
    public SplitProgress(Split split, boolean finished) {
        this(split, finished, Envelope.DAWN);
    }
}
