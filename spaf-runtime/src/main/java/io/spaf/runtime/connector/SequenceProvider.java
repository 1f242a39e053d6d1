package io.spaf.runtime.connector;

import com.typesafe.config.Config;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorsProvider;
import io.spaf.spi.RecordType;
import io.spaf.spi.Settings;
import io.spaf.spi.SourceConnector;

/** A source of {@code count} longs from 0, without keys, for trials and benchmarks. */
public final class SequenceProvider implements ConnectorsProvider {
    @Override
    public String type() {
        return "sequence";
    }

    @Override
    public SourceConnector createSource(ConnectorBlock block) {
        Settings settings = block.allowOnly("count");
        long count = settings.get("count", Config::getLong);
        if (count < 0) {
            throw settings.invalid("count", "cannot be negative.");
        }
        if (!RecordType.erase(block.valueType()).isAssignableFrom(Long.class)) {
            throw settings.invalid(
                    "type",
                    "a sequence has Long values, not " + block.valueType().getTypeName() + ".");
        }
        return new SequenceSource(count);
    }
}
