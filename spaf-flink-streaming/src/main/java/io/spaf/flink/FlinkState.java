package io.spaf.flink;

import static org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;

import io.spaf.runtime.exchange.Buckets;
import io.spaf.runtime.state.StateStore;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.jspecify.annotations.Nullable;

/**
 * A stage's state in Flink's state backend. Each bucket is a key group, with one Flink key that holds a map of the
 * bucket's entries, so Flink moves whole buckets when parallelism changes.
 */
final class FlinkState implements StateStore {
    private static final int COMMON = 0;

    /** For each bucket, the first number that Flink hashes to the key group of the same index. */
    private static final List<Integer> KEY_OF_BUCKET = IntStream.range(0, Buckets.COUNT)
            .mapToObj(bucket -> IntStream.iterate(0, key -> key + 1)
                    .filter(key -> KeyGroupRangeAssignment.assignToKeyGroup(key, Buckets.COUNT) == bucket)
                    .findFirst()
                    .orElseThrow())
            .toList();

    private final Consumer<Object> selectKey;
    private final BroadcastState<Integer, byte[]> common;

    /** Its keys are strings of one character a byte, since the heap backend would compare arrays by identity. */
    private final @Nullable MapState<String, byte[]> entries;

    FlinkState(StateInitializationContext context, Consumer<Object> selectKey) throws Exception {
        this.selectKey = selectKey;
        common = context.getOperatorStateStore()
                .getBroadcastState(new MapStateDescriptor<>("common", Types.INT, BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
        entries = context.getKeyedStateStore() == null
                ? null
                : context.getKeyedStateStore()
                        .getMapState(new MapStateDescriptor<>("entries", Types.STRING, BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    }

    /** Gives an operator keyed state without Flink's own partitioning, as its packets are addressed already. */
    static void keyByBucket(SingleOutputStreamOperator<?> operator) {
        OneInputTransformation<?, ?> transformation = (OneInputTransformation<?, ?>) operator.getTransformation();
        transformation.setStateKeySelector(packet -> 0);
        transformation.setStateKeyType(Types.INT);
        operator.setMaxParallelism(Buckets.COUNT);
    }

    @Override
    public void load(int bucket, BiConsumer<byte[], byte[]> loaded) throws Exception {
        for (Map.Entry<String, byte[]> entry : entriesOf(bucket).entries()) {
            loaded.accept(entry.getKey().getBytes(StandardCharsets.ISO_8859_1), entry.getValue());
        }
    }

    @Override
    public void put(int bucket, byte[] key, byte[] value) throws Exception {
        entriesOf(bucket).put(new String(key, StandardCharsets.ISO_8859_1), value);
    }

    @Override
    public void delete(int bucket, byte[] key) throws Exception {
        entriesOf(bucket).remove(new String(key, StandardCharsets.ISO_8859_1));
    }

    @Override
    public byte @Nullable [] loadCommon() throws Exception {
        return common.get(COMMON);
    }

    @Override
    public void putCommon(byte[] value) throws Exception {
        common.put(COMMON, value);
    }

    private MapState<String, byte[]> entriesOf(int bucket) {
        selectKey.accept(KEY_OF_BUCKET.get(bucket));
        return Objects.requireNonNull(entries);
    }
}
