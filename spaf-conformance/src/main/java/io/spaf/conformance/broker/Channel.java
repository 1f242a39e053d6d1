package io.spaf.conformance.broker;

import com.typesafe.config.Config;
import java.util.List;

/** A topic, queue or folder of text values, as a test sees it from outside the job. */
public interface Channel {
    /** The block of a source that reads this channel and waits for more. */
    Config source();

    /** The block of a sink that writes to this channel. */
    Config sink();

    /** Adds values without keys, spread over the partitions if there are any. Returns once they are stored. */
    void send(List<String> values);

    /** Every value that has arrived so far, duplicates included. It may lag, so call it until it is complete. */
    List<String> received();
}
