package io.spaf.connectors.kafka;

import io.spaf.conformance.broker.Channel;
import io.spaf.conformance.connector.Carried;
import io.spaf.conformance.connector.ConnectorSuite;
import java.util.EnumSet;
import java.util.Set;

class KafkaConnectorSuiteTest extends ConnectorSuite {
    @Override
    protected Channel channel() {
        return Shared.BROKER.channel("suite");
    }

    @Override
    protected Set<Carried> carried() {
        return EnumSet.allOf(Carried.class);
    }
}
