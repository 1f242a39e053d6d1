package io.spaf.storm;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/**
 * The tuple in which a bolt hands what has changed in its state to the {@link Coordinator}, at a round of markers.
 *
 * @param origins as in {@link Marker}
 * @param values one for each field, and null for one that was deleted
 */
record Changes(String hash, Map<Integer, Long> origins, List<byte[]> fields, List<byte @Nullable []> values) {
    static final String STREAM = "changes";
    static final Fields FIELDS = new Fields("attempt", "number", "hash", "origins", "fields", "values");

    /** A worker holds a whole tuple several times over as it sends it. */
    private static final int BYTES_AT_ONCE = 1 << 20;

    /** At least one, since a round without changes still vouches for those before it. */
    static List<Changes> split(String hash, Map<Integer, Long> origins, Map<ByteBuffer, byte @Nullable []> all) {
        List<Changes> parts = new ArrayList<>(List.of(empty(hash, origins)));
        long size = 0;
        for (Map.Entry<ByteBuffer, byte @Nullable []> change : all.entrySet()) {
            if (size >= BYTES_AT_ONCE) {
                parts.add(empty(hash, origins));
                size = 0;
            }
            Changes part = parts.get(parts.size() - 1);
            byte[] value = change.getValue();
            part.fields.add(change.getKey().array());
            part.values.add(value);
            size += change.getKey().limit() + (value == null ? 0 : value.length);
        }
        return parts;
    }

    @SuppressWarnings("unchecked") // The stream carries nothing but what tuple() makes.
    static Changes of(Tuple tuple) {
        var origins = (Map<Integer, Long>) tuple.getValue(3);
        var fields = (List<byte[]>) tuple.getValue(4);
        return new Changes(tuple.getString(2), origins, fields, (List<byte @Nullable []>) tuple.getValue(5));
    }

    /** @param number how many the bolt has sent before in this attempt */
    Values tuple(int attempt, long number) {
        return new Values(attempt, number, hash, origins, fields, values);
    }

    void addTo(Map<ByteBuffer, byte @Nullable []> earlier) {
        for (int i = 0; i < fields.size(); i++) {
            earlier.put(ByteBuffer.wrap(fields.get(i)), values.get(i));
        }
    }

    /** Made of classes that Storm's Kryo knows. */
    private static Changes empty(String hash, Map<Integer, Long> origins) {
        return new Changes(hash, new HashMap<>(origins), new ArrayList<>(), new ArrayList<>());
    }
}
