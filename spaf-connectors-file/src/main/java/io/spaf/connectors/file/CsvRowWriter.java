package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.spaf.api.SpafException;
import io.spaf.spi.Codec;
import io.spaf.spi.Message;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a row for each value, with the fields that the json format would write as its columns. Every part starts with a
 * header, and a value that brings a new column starts a new part.
 */
final class CsvRowWriter implements SinkWriter {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final Parts parts;
    private final Codec json;
    private final CsvDialect dialect;
    private final Set<String> columns = new LinkedHashSet<>();
    private final StringWriter row = new StringWriter();
    private final CsvWriter csv;

    CsvRowWriter(Parts parts, Codec json, CsvDialect dialect) {
        this.parts = parts;
        this.json = json;
        this.dialect = dialect;
        char delimiter = Objects.requireNonNullElse(dialect.delimiter(), ',');
        this.csv = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .commentCharacter(delimiter == '#' ? '\0' : '#')
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quoting())
                .autoFlush(true)
                .build(row);
    }

    @Override
    public void write(Message<?, ?> message) throws IOException {
        Map<String, @Nullable String> cells = cellsOf(message.value());
        if (columns.addAll(cells.keySet())) {
            parts.publish();
        }
        if (parts.isEmpty()) {
            writeRow(new ArrayList<>(columns));
        }
        List<@Nullable String> ordered = new ArrayList<>(columns.size());
        for (String column : columns) {
            ordered.add(cells.get(column));
        }
        writeRow(ordered);
    }

    private void writeRow(List<@Nullable String> cells) throws IOException {
        cells.replaceAll(cell -> cell == null ? null : dialect.escape(cell));
        if (cells.stream().allMatch(Objects::isNull)) {
            // Its quotes keep the row from being passed over as empty.
            cells.set(0, "");
        }
        StringBuffer text = row.getBuffer();
        text.setLength(0);
        csv.writeRecord(cells);
        parts.writeLine(text.substring(0, text.length() - 1).getBytes(UTF_8));
    }

    /** A list or an object within the value goes into its cell as JSON. */
    private Map<String, @Nullable String> cellsOf(@Nullable Object value) throws IOException {
        Map<String, @Nullable String> cells = new LinkedHashMap<>();
        byte[] object = Objects.requireNonNullElse(json.encode(value), new byte[0]);
        try (JsonParser parser = JSON.createParser(object)) {
            boolean hasFields = parser.nextToken() == JsonToken.START_OBJECT;
            while (hasFields && parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                JsonToken token = parser.nextToken();
                if (token.isStructStart()) {
                    int start = (int) parser.currentTokenLocation().getByteOffset();
                    int end = (int) parser.skipChildren().currentLocation().getByteOffset();
                    cells.put(name, new String(object, start, end - start, UTF_8));
                } else {
                    cells.put(name, token == JsonToken.VALUE_NULL ? null : parser.getText());
                }
            }
        }
        if (cells.isEmpty()) {
            throw new SpafException(
                    (value == null ? "A null value" : "A " + value.getClass().getTypeName())
                            + " has no columns, so it cannot be written as a CSV row. Emit a map or a class with fields, or"
                            + " set '" + json.setting() + "' to jsonl.");
        }
        return cells;
    }

    @Override
    public void flush() throws IOException {
        parts.publish();
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }

    /** Quotes, besides what CSV demands, whatever a reader could take for padding or for another delimiter. */
    private static final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int column) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int column, String cell) {
            for (int i = 0; i < CsvDialect.USUAL_DELIMITERS.length(); i++) {
                if (cell.indexOf(CsvDialect.USUAL_DELIMITERS.charAt(i)) >= 0) {
                    return true;
                }
            }
            return cell.strip().length() < cell.length();
        }
    }
}
