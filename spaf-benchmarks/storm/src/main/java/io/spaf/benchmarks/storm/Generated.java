package io.spaf.benchmarks.storm;

import static io.spaf.benchmarks.work.Task.PARALLELISM;

import io.spaf.benchmarks.work.Customers;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Pictures;
import io.spaf.benchmarks.work.Steps;
import io.spaf.benchmarks.work.Task;
import org.apache.storm.lambda.SerializableBiConsumer;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** The jobs on generated records. */
record Generated(TopologyBuilder builder, Task task) {
    private static final String NUMBERS = "numbers";
    private static final Fields KEY = new Fields("key");

    /** How many late keys follow the input, so that every task's last window closes. */
    private static final int CLOSERS = 100;

    void chain() {
        numbers(new Fields("value"), number -> new Values(Steps.generate(number)));
        step(NUMBERS, "trim", (in, out) -> out.emit(new Values(Steps.trim(in.getString(0)))));
        step("trim", "upper", (in, out) -> out.emit(new Values(Steps.upperCase(in.getString(0)))));
        step("upper", "filter", (in, out) -> {
            if (Steps.keep(in.getString(0))) {
                out.emit(in.getValues());
            }
        });
        step("filter", "replace", (in, out) -> out.emit(new Values(Steps.replace(in.getString(0)))));
        step("replace", "substring", (in, out) -> out.emit(new Values(Steps.substring(in.getString(0)))));
        digest("substring");
    }

    /** One task takes the two halves in turn, since a windowed bolt drops records when its senders drift apart. */
    void sums() {
        Events events = task.events();
        long records = task.records();
        long window = Events.WINDOW.toMillis();
        // In the middle of a window, since at its very end they would close their own.
        long afterAll = (events.timeOf(records - 1) / window + 2) * window + window / 2;
        builder.setSpout(NUMBERS, new Numbers(records + CLOSERS, Sums.INPUT, turn -> {
            if (turn >= records) {
                return Sums.input(turn, 0, afterAll);
            }
            long number = turn / 2 + turn % 2 * events.half();
            return Sums.input(events.keyOf(number), Events.amountOf(number), events.timeOf(number));
        }));
        BaseWindowedBolt sums = new Sums()
                .withTumblingWindow(Duration.of(Math.toIntExact(Events.WINDOW.toMillis())))
                .withTimestampField("time")
                .withWatermarkInterval(Duration.of(200));
        builder.setBolt("sums", sums, PARALLELISM).fieldsGrouping(NUMBERS, KEY);
        digest("sums");
    }

    void join() {
        Numbers rows =
                new Numbers(Customers.COUNT, new Fields("key", "name"), row -> new Values(row, Customers.nameOf(row)));
        builder.setSpout(TableJoin.ROWS, rows, PARALLELISM);
        numbers(new Fields("key", "number"), number -> new Values(Customers.rowOf(number), number));
        builder.setBolt("join", new TableJoin(), PARALLELISM)
                .fieldsGrouping(TableJoin.ROWS, KEY)
                .fieldsGrouping(NUMBERS, KEY);
        digest("join");
    }

    void pictures() {
        numbers(new Fields("picture"), number -> new Values((Object) Pictures.take(number)));
        step(NUMBERS, "inspect", (in, out) -> out.emit(new Values(Pictures.inspect(in.getBinary(0)))));
        digest("inspect");
    }

    private void numbers(Fields fields, Numbers.Maker maker) {
        builder.setSpout(NUMBERS, new Numbers(task.records(), fields, maker), PARALLELISM);
    }

    /** A basic bolt, which anchors what it emits and acks its input. */
    private void step(String from, String name, SerializableBiConsumer<Tuple, BasicOutputCollector> work) {
        builder.setBolt(name, work, PARALLELISM, "value").localOrShuffleGrouping(from);
    }

    private void digest(String from) {
        builder.setBolt("out", new DigestBolt(), PARALLELISM).localOrShuffleGrouping(from);
    }
}
