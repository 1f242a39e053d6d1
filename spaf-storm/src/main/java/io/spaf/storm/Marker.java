package io.spaf.storm;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * The tuple that follows a task's packets at each checkpoint. Storm tracks only these, and a bolt acknowledges one only
 * once it has flushed, so an acknowledged marker vouches for all the packets before it.
 *
 * @param packets how many the sender has sent to each task in this attempt, so that a receiver can tell if it lacks one
 * @param origins the oldest marker of each spout's task that this one is anchored to
 */
record Marker(Map<Integer, Long> packets, Sequel sequel, Map<Integer, Long> origins) {
    static final String STREAM = "markers";
    static final Fields FIELDS = new Fields("attempt", "packets", "sequel", "origins");

    @SuppressWarnings("unchecked") // The stream carries nothing but what tuple() makes.
    static Marker of(Tuple tuple) {
        Map<Integer, Long> packets = (Map<Integer, Long>) tuple.getValue(1);
        return new Marker(packets, Sequel.valueOf(tuple.getString(2)), (Map<Integer, Long>) tuple.getValue(3));
    }

    /** A copy, made of classes that Storm's Kryo knows. */
    Values tuple(int attempt) {
        return new Values(attempt, new HashMap<>(packets), sequel.name(), new HashMap<>(origins));
    }

    /** What follows a marker. Of several senders together, it is the first of these that holds for any. */
    enum Sequel {
        /** More markers, which a round waits for. */
        MORE,
        /** Nothing until the topology is activated again. */
        PAUSE,
        /** No more packets. */
        END
    }
}
