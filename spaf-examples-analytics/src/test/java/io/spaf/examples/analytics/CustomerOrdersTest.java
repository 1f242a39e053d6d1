package io.spaf.examples.analytics;

import static io.spaf.testing.TestConnectors.boundedSource;
import static io.spaf.testing.TestConnectors.endlessSource;
import static io.spaf.testing.TestConnectors.sink;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Element;
import io.spaf.testing.TestDriver;
import org.junit.jupiter.api.Test;

class CustomerOrdersTest {
    @Test
    void anOrderGetsItsCustomersNameAndIsKeptIfThereIsNone() {
        try (TestDriver driver = new TestDriver(CustomerOrders.topology(endlessSource(), boundedSource(), sink()))) {
            driver.input("Customers").push(null, new CustomerOrders.Customer("c1", "Corner Shop"));
            driver.input("Orders")
                    .push(null, new CustomerOrders.Order("o1", "c1", 250))
                    .push(null, new CustomerOrders.Order("o2", "c9", 100));

            assertThat(driver.output("Invoices"))
                    .extracting(Element::value)
                    .containsExactly(
                            new CustomerOrders.Invoice("o1", "Corner Shop", 250),
                            new CustomerOrders.Invoice("o2", null, 100));
        }
    }
}
