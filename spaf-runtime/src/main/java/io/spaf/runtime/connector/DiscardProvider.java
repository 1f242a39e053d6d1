package io.spaf.runtime.connector;

import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorsProvider;
import io.spaf.spi.SinkConnector;

/** A sink that drops every record, for trials and benchmarks. */
public final class DiscardProvider implements ConnectorsProvider {
    @Override
    public String type() {
        return "discard";
    }

    @Override
    public SinkConnector createSink(ConnectorBlock block) {
        // The formats are allowed so that changing the type alone silences another sink.
        block.allowOnly("format", "key-format");
        return context -> message -> {};
    }
}
