package io.spaf.runtime.connector;

import io.spaf.api.Headers;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Message;
import io.spaf.spi.RecordType;
import io.spaf.spi.SizeLimit;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitFinder;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads standard input to its end. It cannot be read again, so a resumed run takes whatever comes next. */
record ConsoleSource(Codec values, SizeLimit size) implements SourceConnector {
    @Override
    public boolean bounded() {
        return true;
    }

    @Override
    public boolean replayable() {
        return false;
    }

    @Override
    public String identity() {
        return "standard input";
    }

    @Override
    public String locate(String splitId) {
        return "standard input, line";
    }

    @Override
    public RecordType recordType() {
        return new RecordType(Void.class, values.type());
    }

    @Override
    public SplitFinder openFinder(ConnectorContext context) {
        return known -> List.of(new Split("input", ""));
    }

    @Override
    public SourceReader openReader(ConnectorContext context) {
        return new Reader();
    }

    private final class Reader implements SourceReader {
        private @Nullable SplitOutput output;
        private @Nullable StandardInput input;

        @Override
        public void add(Split split, SplitOutput next) {
            output = next;
            input = StandardInput.current();
        }

        @Override
        public boolean poll(int limit) throws IOException {
            if (output == null || input == null) {
                return false;
            }
            for (int count = 0; count < limit; count++) {
                StandardInput.Line line = input.poll(size.bytes());
                if (line == null) {
                    if (input.ended()) {
                        output.finish();
                        output = null;
                        return true;
                    }
                    return count > 0;
                }
                Message<byte[], byte[]> raw = new Message<>(null, line.bytes(), Message.NO_TIMESTAMP, Headers.NONE);
                if (line.cut()) {
                    output.reject(line.number(), raw, size.cut("The line"));
                } else if (!(values.format().equals("json") && line.isBlank())) {
                    output.decode(line.number(), raw, values, values);
                }
            }
            return true;
        }
    }
}
