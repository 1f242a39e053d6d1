package io.spaf.benchmarks.spaf;

import io.spaf.api.Collector;
import io.spaf.api.Topology;
import io.spaf.benchmarks.work.Invoice;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Pictures;
import io.spaf.benchmarks.work.Steps;
import io.spaf.benchmarks.work.Task;

/** The workloads without windows or joins, as plain processors. */
final class Topologies {
    private Topologies() {}

    static Topology of(Task task, Ends ends) {
        return switch (task.workload()) {
            case CHAIN -> chain(ends);
            case PICTURES -> pictures(ends);
            case KAFKA, RABBITMQ, CSV -> invoices(ends);
            default -> throw new IllegalArgumentException(task.workload() + " needs a Pipeline");
        };
    }

    private static Topology chain(Ends ends) {
        return new Topology()
                .setSource("Numbers", ends.numbers())
                .addProcessor(
                        "Generate",
                        (String key, Long number, Collector<String, String> out) ->
                                out.collect(key, Steps.generate(number)))
                .addProcessor(
                        "Trim",
                        (String key, String text, Collector<String, String> out) -> out.collect(key, Steps.trim(text)))
                .addProcessor(
                        "Upper",
                        (String key, String text, Collector<String, String> out) ->
                                out.collect(key, Steps.upperCase(text)))
                .addProcessor("Filter", (String key, String text, Collector<String, String> out) -> {
                    if (Steps.keep(text)) {
                        out.collect(key, text);
                    }
                })
                .addProcessor(
                        "Replace",
                        (String key, String text, Collector<String, String> out) ->
                                out.collect(key, Steps.replace(text)))
                .addProcessor(
                        "Substring",
                        (String key, String text, Collector<String, String> out) ->
                                out.collect(key, Steps.substring(text)))
                .setSink("Out", Ends.digest());
    }

    private static Topology pictures(Ends ends) {
        return new Topology()
                .setSource("Numbers", ends.numbers())
                .addProcessor(
                        "Take",
                        (String key, Long number, Collector<String, byte[]> out) ->
                                out.collect(key, Pictures.take(number)))
                .addProcessor(
                        "Inspect",
                        (String key, byte[] picture, Collector<String, String> out) ->
                                out.collect(key, Pictures.inspect(picture)))
                .rebalance("Take", "Inspect")
                .setSink("Out", Ends.digest());
    }

    private static Topology invoices(Ends ends) {
        return new Topology()
                .setSource("Orders", ends.orders())
                .addProcessor(
                        "Invoice",
                        (String key, Order order, Collector<String, Invoice> out) ->
                                out.collect(key, order.toInvoice()))
                .setSink("Out", ends.out(Invoice.class));
    }
}
