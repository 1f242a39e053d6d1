package io.spaf.benchmarks.samza;

import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.samza.context.Context;
import org.apache.samza.operators.KV;
import org.apache.samza.operators.functions.FlatMapFunction;
import org.apache.samza.operators.functions.WatermarkFunction;
import org.apache.samza.serializers.LongSerdeFactory;
import org.apache.samza.storage.kv.KeyValueIterator;
import org.apache.samza.storage.kv.KeyValueStore;
import org.apache.samza.storage.kv.inmemory.InMemoryKeyValueStorageEngineFactory;
import org.jspecify.annotations.Nullable;

/** Tumbling sums in a store, closed by watermarks. Samza's own window operator knows only processing time. */
@SuppressWarnings("NullAway.Init") // Samza calls init first.
final class Sums implements FlatMapFunction<KV<Long, Pair>, KV<String, String>>, WatermarkFunction<KV<String, String>> {
    private static final long serialVersionUID = 1L;
    private static final long WINDOW = Events.WINDOW.toMillis();

    private transient KeyValueStore<Pair, Long> sums;

    /** In memory, with a cache that holds several windows of the usual keys. An endless job has a changelog too. */
    static Map<String, String> storeFor(Task task) {
        Map<String, String> store = new HashMap<>(Map.of(
                "serializers.registry.pair.class", Pair.Bytes.class.getName(),
                "serializers.registry.long.class", LongSerdeFactory.class.getName(),
                "stores.sums.factory", InMemoryKeyValueStorageEngineFactory.class.getName(),
                "stores.sums.key.serde", "pair",
                "stores.sums.msg.serde", "long",
                "stores.sums.object.cache.size", "50000",
                "stores.sums.write.batch.size", "50000"));
        return switch (task.workload()) {
            case WINDOWS, MILLION_KEYS, HOT_KEY -> store;
            case KAFKA_WINDOWS -> {
                store.put("stores.sums.changelog", "kafka.sums-" + task.output());
                store.put("stores.sums.changelog.replication.factor", "1");
                yield store;
            }
            default -> Map.of();
        };
    }

    static long windowOf(long millis) {
        return millis - millis % WINDOW;
    }

    @Override
    @SuppressWarnings("unchecked") // The store's serdes say what it holds.
    public void init(Context context) {
        sums = (KeyValueStore<Pair, Long>) context.getTaskContext().getStore("sums");
    }

    @Override
    public Collection<KV<String, String>> apply(KV<Long, Pair> record) {
        Pair amount = record.getValue();
        Pair pane = new Pair(windowOf(amount.millis()), record.getKey());
        Long sum = sums.get(pane);
        sums.put(pane, sum == null ? amount.number() : sum + amount.number());
        return List.of();
    }

    @Override
    public Collection<KV<String, String>> processWatermark(long watermark) {
        List<KV<String, String>> lines = new ArrayList<>();
        List<Pair> closed = new ArrayList<>();
        KeyValueIterator<Pair, Long> due = sums.range(new Pair(0, 0), new Pair(windowOf(watermark), 0));
        due.forEachRemaining(sum -> {
            Pair pane = sum.getKey();
            closed.add(pane);
            lines.add(KV.of(Long.toString(pane.number()), Events.spell(pane.number(), pane.millis(), sum.getValue())));
        });
        due.close();
        sums.deleteAll(closed);
        return lines;
    }

    @Override
    public @Nullable Long getOutputWatermark() {
        return null;
    }
}
