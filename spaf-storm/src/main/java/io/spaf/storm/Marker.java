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
 * @param packets how many the sender has ever sent to each task, so that a receiver can tell if it lacks one
 * @param last whether the sender has no more to send, and so need not be waited for again
 * @param origins the oldest marker of each spout's task that this one is anchored to
 */
record Marker(Map<Integer, Long> packets, boolean last, Map<Integer, Long> origins) {
    static final String STREAM = "markers";
    static final Fields FIELDS = new Fields("packets", "last", "origins");

    @SuppressWarnings("unchecked") // The stream carries nothing but what values() makes.
    static Marker of(Tuple tuple) {
        return new Marker(
                (Map<Integer, Long>) tuple.getValue(0), tuple.getBoolean(1), (Map<Integer, Long>) tuple.getValue(2));
    }

    /** A copy, made of classes that Storm's Kryo knows. */
    Values values() {
        return new Values(new HashMap<>(packets), last, new HashMap<>(origins));
    }
}
