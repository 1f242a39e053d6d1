package io.spaf.examples.analytics;

import static io.spaf.api.StreamProcessing.createSink;
import static io.spaf.api.StreamProcessing.createSource;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Table;
import org.jspecify.annotations.Nullable;

/** Each order with the name of its customer. */
public final class CustomerOrders {
    private CustomerOrders() {}

    record Order(String id, String customer, long cents) {}

    record Customer(String id, String name) {}

    /** The name is null where the customer is unknown. */
    record Invoice(String order, @Nullable String name, long cents) {
        static Invoice of(Order order, @Nullable Customer customer) {
            return new Invoice(order.id(), customer == null ? null : customer.name(), order.cents());
        }
    }

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Topology topology = topology(
                createSource(config, "orders", String.class, Order.class),
                createSource(config, "customers", String.class, Customer.class),
                createSink(config, "invoices", String.class, Invoice.class));
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
    }

    static Topology topology(
            Source<String, Order> orders, Source<String, Customer> customers, Sink<String, Invoice> invoices) {
        Pipeline pipeline = new Pipeline();
        Table<String, Customer> byId = pipeline.from("Customers", customers)
                .groupBy((key, customer) -> customer.id())
                .toTable();
        pipeline.from("Orders", orders)
                .groupBy((key, order) -> order.customer())
                .leftJoin(byId, Invoice::of)
                .to("Invoices", invoices);
        return pipeline.toTopology();
    }
}
