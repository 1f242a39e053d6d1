package io.spaf.spi;

/**
 * Connects every engine to one outside system. List it in {@code META-INF/services/io.spaf.spi.ConnectorsProvider}.
 *
 * <p>Both factory methods check the block and connect to nothing. A provider overrides those that it has.
 */
public interface ConnectorsProvider {
    /** The value of {@code type} that picks this provider. */
    String type();

    default SourceConnector createSource(ConnectorBlock block) {
        throw block.settings().invalid("type", "'" + type() + "' can only be a sink.");
    }

    default SinkConnector createSink(ConnectorBlock block) {
        throw block.settings().invalid("type", "'" + type() + "' can only be a source.");
    }
}
