package io.spaf.benchmarks.flink;

import io.spaf.benchmarks.work.Customers;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.functions.co.RichCoFlatMapFunction;
import org.apache.flink.util.Collector;

/** Keeps each key's row, and holds the records that come before it. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class TableJoin extends RichCoFlatMapFunction<Tuple2<Long, Long>, Tuple2<Long, String>, String> {
    private static final long serialVersionUID = 1L;

    private transient ValueState<String> name;
    private transient ListState<Long> waiting;

    @Override
    public void open(OpenContext context) {
        name = getRuntimeContext().getState(new ValueStateDescriptor<>("name", Types.STRING));
        waiting = getRuntimeContext().getListState(new ListStateDescriptor<>("waiting", Types.LONG));
    }

    @Override
    public void flatMap1(Tuple2<Long, Long> record, Collector<String> out) throws Exception {
        String known = name.value();
        if (known == null) {
            waiting.add(record.f1);
        } else {
            out.collect(Customers.spell(record.f1, known));
        }
    }

    @Override
    public void flatMap2(Tuple2<Long, String> row, Collector<String> out) throws Exception {
        name.update(row.f1);
        for (long number : waiting.get()) {
            out.collect(Customers.spell(number, row.f1));
        }
        waiting.clear();
    }
}
