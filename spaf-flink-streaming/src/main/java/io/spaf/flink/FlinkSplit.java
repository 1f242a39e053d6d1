package io.spaf.flink;

import io.spaf.runtime.stage.SplitProgress;
import io.spaf.spi.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.types.StringValue;

/** A split, as Flink assigns and stores it. */
record FlinkSplit(SplitProgress progress) implements SourceSplit {
    @Override
    public String splitId() {
        return progress.split().id();
    }

    void write(DataOutput out) throws IOException {
        StringValue.writeString(progress.split().id(), out);
        StringValue.writeString(progress.split().position(), out);
        out.writeLong(progress.latest());
    }

    static FlinkSplit read(DataInput in) throws IOException {
        Split split = new Split(StringValue.readString(in), StringValue.readString(in));
        return new FlinkSplit(new SplitProgress(split, false, in.readLong()));
    }
}
