package io.spaf.benchmarks.spaf;

import io.spaf.api.Element;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Table;
import io.spaf.api.flow.Windows;
import io.spaf.benchmarks.work.Customers;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Invoice;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Pictures;
import io.spaf.benchmarks.work.Steps;
import io.spaf.benchmarks.work.Task;
import java.time.Duration;

/** Every workload through the typed API. */
record Pipelines(Pipeline pipeline, Ends ends) {
    static Topology of(Task task, Ends ends) {
        Pipelines jobs = new Pipelines(new Pipeline(), ends);
        switch (task.workload()) {
            case CHAIN -> jobs.chain();
            case WINDOWS, MILLION_KEYS, HOT_KEY -> jobs.sums(task.events(), Windows.tumbling(Events.WINDOW));
            case SESSIONS -> jobs.sums(task.events(), Windows.session(Events.SESSION_GAP));
            case JOIN -> jobs.join();
            case PICTURES -> {
                jobs.pictures();
                return jobs.pipeline.toTopology().rebalance("Take", "Inspect");
            }
            case KAFKA, RABBITMQ, CSV -> jobs.invoices();
            case KAFKA_WINDOWS -> jobs.orderSums();
        }
        return jobs.pipeline.toTopology();
    }

    private void chain() {
        pipeline.from("Numbers", ends.numbers())
                .mapValues(Steps::generate)
                .mapValues(Steps::trim)
                .mapValues(Steps::upperCase)
                .filter((key, text) -> Steps.keep(text))
                .mapValues(Steps::replace)
                .mapValues(Steps::substring)
                .to("Out", Ends.digest());
    }

    private void sums(Events events, Windows windows) {
        Flow<Long, Long> amounts = pipeline.from(
                        "Numbers", ends.numbers(), EventTime.of((key, number) -> events.timeOf(number), Duration.ZERO))
                .map((key, number) -> Element.of(events.keyOf(number), Events.amountOf(number)));
        spelt(amounts, windows).to("Out", Ends.digest());
    }

    private void orderSums() {
        Flow<Long, Long> cents = pipeline.from(
                        "Orders", ends.orders(), EventTime.of((key, order) -> order.millis(), Duration.ZERO))
                .map((key, order) -> Element.of(order.customer(), order.amount()));
        spelt(cents, Windows.tumbling(Events.WINDOW)).to("Out", ends.out(String.class));
    }

    private static Flow<String, String> spelt(Flow<Long, Long> amounts, Windows windows) {
        return amounts.groupByKey()
                .window(windows)
                .dropLate()
                .reduce(Long::sum)
                .map((window, sum) -> Element.of(
                        window.key().toString(),
                        Events.spell(window.key(), window.start().toEpochMilli(), sum)));
    }

    private void join() {
        Table<Long, String> names = pipeline.from("Rows", ends.rows())
                .map((key, row) -> Element.of(row, Customers.nameOf(row)))
                .groupByKey()
                .toTable();
        pipeline.from("Numbers", ends.numbers())
                .groupBy((key, number) -> Customers.rowOf(number))
                .join(names, Customers::spell)
                .to("Out", Ends.digest());
    }

    private void pictures() {
        pipeline.from("Numbers", ends.numbers())
                .mapValues(Pictures::take)
                .named("Take")
                .mapValues(Pictures::inspect)
                .named("Inspect")
                .to("Out", Ends.digest());
    }

    private void invoices() {
        pipeline.from("Orders", ends.orders()).mapValues(Order::toInvoice).to("Out", ends.out(Invoice.class));
    }
}
