package io.spaf.connectors.file;

import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorsProvider;
import io.spaf.spi.SinkConnector;
import io.spaf.spi.SourceConnector;

/** Makes the sources and sinks of {@code type = file}. */
public final class FileConnectors implements ConnectorsProvider {
    @Override
    public String type() {
        return "file";
    }

    @Override
    public SourceConnector createSource(ConnectorBlock block) {
        return FileSource.of(block);
    }

    @Override
    public SinkConnector createSink(ConnectorBlock block) {
        return FileSink.of(block);
    }
}
