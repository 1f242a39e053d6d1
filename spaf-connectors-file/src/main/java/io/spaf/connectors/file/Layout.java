package io.spaf.connectors.file;

import io.spaf.api.ConfigurationException;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorBlock;
import java.util.Set;
import java.util.stream.Stream;

/** How records lie in files, as the {@code format} key or else the value class says. */
enum Layout {
    /** A line a record, in the text format or one of the user's own. */
    LINES("txt", "charset"),
    JSONL("jsonl", "charset"),
    CSV("csv", "charset", "delimiter", "skip-lines", "decimal-mark", "allow-formulas"),
    /** A file a record. */
    BYTES("");

    private final String extension;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> keys;

    Layout(String extension, String... keys) {
        this.extension = extension;
        this.keys = Set.of(keys);
    }

    /** The block's layout, having refused the keys that only other layouts heed. */
    static Layout of(ConnectorBlock block) {
        String format = format(block);
        Layout layout = switch (format) {
            case "json", "jsonl" -> JSONL;
            case "csv" -> CSV;
            case "bytes" -> BYTES;
            default -> LINES;
        };
        for (String key : block.settings().keys()) {
            if (!layout.keys.contains(key) && Stream.of(values()).anyMatch(other -> other.keys.contains(key))) {
                throw block.settings().invalid(key, "does not apply to the " + format + " format. Check 'format'.");
            }
        }
        return layout;
    }

    /** What converts one value. A CSV row is bound to a class by way of JSON, so that the same rules hold for both. */
    static Codec codec(ConnectorBlock block) {
        String format = format(block);
        try {
            return block.valueCodec(
                    switch (format) {
                        case "lines" -> "text";
                        case "jsonl", "csv" -> "json";
                        default -> format;
                    });
        } catch (ConfigurationException e) {
            throw new ConfigurationException(
                    e.getMessage() + " The formats of files are lines, csv, jsonl and bytes.", e);
        }
    }

    String extension() {
        return extension;
    }

    private static String format(ConnectorBlock block) {
        return block.settings().string("format", ConnectorBlock.defaultFormat(block.valueType()));
    }
}
