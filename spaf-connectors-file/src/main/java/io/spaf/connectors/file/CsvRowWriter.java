package io.spaf.connectors.file;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.spaf.spi.Codec;
import io.spaf.spi.Message;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes a row for each value, with the fields that the json format would write as its columns. Every part starts with a
 * header, and a value that brings a new column starts a new part.
 */
final class CsvRowWriter implements SinkWriter {
    private final Parts parts;
    private final Codec json;
    private final ObjectMapper mapper;
    private final CsvDialect dialect;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final List<@Nullable String> cells = new ArrayList<>();
    private final Map<Class<?>, Optional<PlainRecord>> plainRecords = new HashMap<>();
    private final CsvWriter csv;

    /** The columns in the header of the part that is being written, or 0 if it has none yet. */
    private int headed;

    /** The class of the last value, and if that is a plain record, the column of each of its parts. */
    private Class<?> lastClass = Void.class;

    private @Nullable PlainRecord plain;
    private int[] places = {};

    CsvRowWriter(Parts parts, Codec json, CsvDialect dialect) {
        this.parts = parts;
        this.json = json;
        this.mapper = json.converter().unwrap(ObjectMapper.class);
        this.dialect = dialect;
        char delimiter = Objects.requireNonNullElse(dialect.delimiter(), ',');
        this.csv = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .commentCharacter(delimiter == '#' ? '\0' : '#')
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quoting())
                .build(parts);
    }

    @Override
    public void write(Message<?, ?> message) throws IOException {
        Object value = message.value();
        Collections.fill(cells, null);
        if (value == null || !(takeText(value) || takeParts(value) || takeFields(value))) {
            throw noColumns(json, value);
        }
        if (columns.size() > headed) {
            flush();
            csv.writeRecord(columns.keySet().stream().map(dialect::escape).toList());
            headed = columns.size();
        }
        if (cells.get(0) == null && Collections.frequency(cells, null) == cells.size()) {
            // Its quotes keep the row from being passed over as empty.
            cells.set(0, "");
        }
        csv.writeRecord(cells);
    }

    /** A row as a JSON object, which names its columns whatever their order. */
    static byte[] preview(Codec json, @Nullable Object value) {
        byte[] fields = json.encode(value);
        if (fields == null || fields[0] != '{' || fields[1] == '}') {
            throw noColumns(json, value);
        }
        return fields;
    }

    private static RecordRejectedException noColumns(Codec json, @Nullable Object value) {
        return new RecordRejectedException(
                (value == null ? "A null value" : "A " + value.getClass().getTypeName())
                        + " has no columns, so it cannot be written as a CSV row. Emit a map or a class with fields, or"
                        + " set '" + json.setting() + "' to jsonl.");
    }

    /** Takes the cells of a map of strings, which JSON would not change, and says whether the value is one. */
    private boolean takeText(Object value) {
        if (!(value instanceof Map<?, ?> map) || map.isEmpty()) {
            return false;
        }
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (!(entry.getKey() instanceof String && entry.getValue() instanceof String)) {
                return false;
            }
        }
        map.forEach((name, cell) -> take((String) name, dialect.escape((String) cell)));
        return true;
    }

    /** Takes the cells of a plain record, and says whether the value is one. */
    private boolean takeParts(Object value) {
        if (value.getClass() != lastClass) {
            lastClass = value.getClass();
            plain = plainRecords
                    .computeIfAbsent(lastClass, type -> Optional.ofNullable(PlainRecord.of(type, mapper)))
                    .orElse(null);
            places = new int[0];
        }
        @Nullable Object[] values = plain == null ? null : plain.takeApart(value);
        if (plain == null || values == null) {
            return false;
        }
        if (places.length == 0) {
            places = plain.parts().stream()
                    .mapToInt(part -> columnOf(part.name()))
                    .toArray();
        }
        for (int i = 0; i < values.length; i++) {
            Object part = values[i];
            cells.set(places[i], part == null ? null : cellOf(part));
        }
        return true;
    }

    private String cellOf(Object value) {
        return value instanceof Number number && !(number instanceof Double real && real.isInfinite())
                ? number.toString()
                : dialect.escape(value.toString());
    }

    /** Takes the value's fields, and says whether it has any. */
    private boolean takeFields(Object value) throws IOException {
        TokenBuffer object = new TokenBuffer(mapper, false);
        try {
            mapper.writeValue(object, value);
        } catch (IOException e) {
            throw new RecordRejectedException(
                    "A " + value.getClass().getTypeName() + " cannot be written as a CSV row: " + e.getMessage(), e);
        }
        JsonParser fields = object.asParser();
        if (fields.nextToken() != JsonToken.START_OBJECT || fields.nextToken() != JsonToken.FIELD_NAME) {
            return false;
        }
        for (String name = fields.currentName(); name != null; name = fields.nextFieldName()) {
            take(name, nextCell(fields));
        }
        return true;
    }

    private @Nullable String nextCell(JsonParser fields) throws IOException {
        return switch (fields.nextToken()) {
            case VALUE_NULL -> null;
            case VALUE_NUMBER_INT, VALUE_TRUE, VALUE_FALSE -> fields.getText();
            case VALUE_STRING, VALUE_NUMBER_FLOAT -> dialect.escape(fields.getText());
            default ->
                dialect.escape(
                        fields.getEmbeddedObject() instanceof byte[] bytes
                                ? Base64.getEncoder().encodeToString(bytes)
                                : asJson(fields));
        };
    }

    /** A list or an object goes into its cell as JSON. */
    private String asJson(JsonParser value) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = mapper.createGenerator(text)) {
            copy.copyCurrentStructure(value);
        }
        return text.toString();
    }

    private void take(String name, @Nullable String cell) {
        cells.set(columnOf(name), cell);
    }

    /** Adds the column if it is new. */
    private int columnOf(String name) {
        Integer column = columns.get(name);
        if (column != null) {
            return column;
        }
        columns.put(name, cells.size());
        cells.add(null);
        return cells.size() - 1;
    }

    @Override
    public void flush() throws IOException {
        csv.flush();
        parts.publish();
        headed = 0;
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }

    /** Quotes, besides what CSV demands, what a reader could take for padding, another delimiter or a byte-order mark. */
    private static final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int column) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int column, String cell) {
            for (int i = 0; i < cell.length(); i++) {
                if (CsvDialect.isUsualDelimiter(cell.charAt(i))) {
                    return true;
                }
            }
            return cell.charAt(0) == '\uFEFF'
                    || Character.isWhitespace(cell.charAt(0))
                    || Character.isWhitespace(cell.charAt(cell.length() - 1));
        }
    }
}
