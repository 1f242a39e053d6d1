package io.spaf.flink;

import io.spaf.spi.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.types.StringValue;

/** A split, as Flink assigns and stores it. */
record FlinkSplit(Split split) implements SourceSplit {
    @Override
    public String splitId() {
        return split.id();
    }

    void write(DataOutput out) throws IOException {
        StringValue.writeString(split.id(), out);
        StringValue.writeString(split.position(), out);
    }

    static FlinkSplit read(DataInput in) throws IOException {
        return new FlinkSplit(new Split(StringValue.readString(in), StringValue.readString(in)));
    }
}
