package io.spaf.connectors.rabbitmq;

import static io.spaf.connectors.rabbitmq.Shared.BROKER;

import io.spaf.conformance.broker.Channel;
import io.spaf.conformance.connector.Carried;
import io.spaf.conformance.connector.ConnectorSuite;
import java.util.EnumSet;
import java.util.Set;

class RabbitConnectorSuiteTest extends ConnectorSuite {
    @Override
    protected Channel channel() {
        return BROKER.channel("suite");
    }

    @Override
    protected Set<Carried> carried() {
        return EnumSet.allOf(Carried.class);
    }
}
