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
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final List<@Nullable String> cells = new ArrayList<>();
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
        Object value = message.value();
        int known = columns.size();
        Collections.fill(cells, null);
        if (!(takeText(value) || takeFields(value))) {
            throw new SpafException(
                    (value == null ? "A null value" : "A " + value.getClass().getTypeName())
                            + " has no columns, so it cannot be written as a CSV row. Emit a map or a class with fields, or"
                            + " set '" + json.setting() + "' to jsonl.");
        }
        if (columns.size() > known) {
            parts.publish();
        }
        if (parts.isEmpty()) {
            writeRow(new ArrayList<>(columns.keySet()));
        }
        writeRow(cells);
    }

    /** Takes the cells of a map of strings, which JSON would not change, and says whether the value is one. */
    private boolean takeText(@Nullable Object value) {
        if (!(value instanceof Map<?, ?> map) || map.isEmpty()) {
            return false;
        }
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (!(entry.getKey() instanceof String && entry.getValue() instanceof String)) {
                return false;
            }
        }
        map.forEach((name, cell) -> take((String) name, (String) cell));
        return true;
    }

    /** Takes the value's fields, and says whether it has any. A list or an object goes into its cell as JSON. */
    private boolean takeFields(@Nullable Object value) throws IOException {
        byte[] object = Objects.requireNonNullElse(json.encode(value), new byte[0]);
        try (JsonParser parser = JSON.createParser(object)) {
            if (parser.nextToken() != JsonToken.START_OBJECT || parser.nextToken() != JsonToken.FIELD_NAME) {
                return false;
            }
            for (String name = parser.currentName(); name != null; name = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                if (token.isStructStart()) {
                    int start = (int) parser.currentTokenLocation().getByteOffset();
                    int end = (int) parser.skipChildren().currentLocation().getByteOffset();
                    take(name, new String(object, start, end - start, UTF_8));
                } else {
                    take(name, token == JsonToken.VALUE_NULL ? null : parser.getText());
                }
            }
            return true;
        }
    }

    private void take(String name, @Nullable String cell) {
        Integer column = columns.get(name);
        if (column != null) {
            cells.set(column, cell);
        } else {
            columns.put(name, cells.size());
            cells.add(cell);
        }
    }

    private void writeRow(List<@Nullable String> texts) throws IOException {
        if (Collections.frequency(texts, null) == texts.size()) {
            // Its quotes keep the row from being passed over as empty.
            texts.set(0, "");
        }
        texts.replaceAll(text -> text == null ? null : dialect.escape(text));
        StringBuffer text = row.getBuffer();
        text.setLength(0);
        csv.writeRecord(texts);
        parts.writeLine(text.substring(0, text.length() - 1).getBytes(UTF_8));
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
