package io.spaf.connectors.file;

import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.RecordType;
import io.spaf.spi.Settings;
import io.spaf.spi.SizeLimit;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitFinder;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * A file or folder to read. Each file is one split, whose id is its absolute path.
 *
 * @param settle how long a followed file must stay unchanged to count as complete; zero if it never does
 */
record FileSource(Selection selection, Content content, boolean watch, Duration settle) implements SourceConnector {

    /** How the bytes of a file become records. */
    sealed interface Content extends Serializable permits TextFile.Options, WholeFile.Options {
        RecordType recordType();

        InputFile reading(FileSplit split);
    }

    static FileSource of(ConnectorBlock block) {
        Settings settings = block.allowOnly(
                "path",
                "format",
                "recursive",
                "pattern",
                "watch",
                "settle",
                "charset",
                SizeLimit.KEY,
                "delimiter",
                "skip-lines",
                "decimal-mark",
                "allow-formulas");
        Layout layout = Layout.of(block);
        boolean watch = settings.flag("watch", false);
        boolean whole = layout == Layout.BYTES;
        return new FileSource(
                Selection.of(settings),
                whole ? WholeFile.Options.of(block) : TextFile.Options.of(block, layout),
                watch,
                whole || settings.has("settle") ? settings.duration("settle", Duration.ofSeconds(2)) : Duration.ZERO);
    }

    @Override
    public boolean bounded() {
        return !watch;
    }

    @Override
    public String identity() {
        return (watch ? "watched " : "")
                + (content instanceof WholeFile.Options ? "whole files at " : "text files at ")
                + selection.path();
    }

    @Override
    public SplitFinder openFinder(ConnectorContext context) {
        selection.check();
        return new SplitFinder() {
            private int files;

            @Override
            public List<Split> find(Set<String> known) {
                List<String> found = selection.files(context.runId(), watch);
                files = found.size();
                return found.stream()
                        .filter(file -> !known.contains(file))
                        .map(file -> new Split(file, Position.START.toString()))
                        .toList();
            }

            /** A large folder is listed less often, so that listing takes a small part of one core. */
            @Override
            public Duration interval() {
                return Duration.ofMillis(Math.max(1000, files / 10));
            }
        };
    }

    @Override
    public SourceReader openReader(ConnectorContext context) {
        return new FileSourceReader(this);
    }

    @Override
    public String locate(String splitId) {
        return content instanceof WholeFile.Options ? splitId : splitId + ", line";
    }

    @Override
    public RecordType recordType() {
        return content.recordType();
    }
}
