package io.spaf.conformance.provider;

import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorsProvider;
import io.spaf.spi.SinkConnector;
import io.spaf.spi.SourceConnector;

/** The connector type {@code memory}: a third party's connector, as far as a provider can tell, that tests can watch. */
public final class MemoryConnectors implements ConnectorsProvider {
    @Override
    public String type() {
        return "memory";
    }

    @Override
    public SourceConnector createSource(ConnectorBlock block) {
        return new MemorySource(
                new Shared<>(block.settings().string("id")), block.settings().flag("bounded", false));
    }

    @Override
    public SinkConnector createSink(ConnectorBlock block) {
        Shared<MemoryOutput> output = new Shared<>(block.settings().string("id"));
        return context -> output.get().openWriter();
    }
}
