package io.spaf.connectors.file;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.spaf.api.SpafException;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.RecordType;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds a row to a class by handing it to the json format's reader as the tokens of an object, so that one set of rules
 * holds for both.
 *
 * @param fields those of the class; none for a map, which takes every column
 * @param mapValues the kind of a map's values
 */
record ClassBinding(Codec json, List<Field> fields, Kind mapValues, DecimalMark decimalMark, CsvDialect dialect)
        implements CsvBinding {
    /** Data frames write whole numbers so, in a column that has gaps. */
    private static final Pattern NO_FRACTION = Pattern.compile("(?<=\\d)\\.0++$");

    /** How a cell is handed to a field. */
    enum Kind {
        TEXT,
        WHOLE_NUMBER,
        NUMBER,
        OTHER;

        static Kind of(JavaType type) {
            if (type.isTypeOrSuperTypeOf(String.class)) {
                return TEXT;
            }
            Class<?> boxed = RecordType.erase(type.getRawClass());
            if (Set.of(Long.class, Integer.class, Short.class, Byte.class, BigInteger.class)
                    .contains(boxed)) {
                return WHOLE_NUMBER;
            }
            return Number.class.isAssignableFrom(boxed) ? NUMBER : OTHER;
        }
    }

    /** @param spellings its name and its aliases */
    record Field(String name, List<String> spellings, Kind kind, boolean optional) implements Serializable {
        static Field of(BeanPropertyDefinition property) {
            List<String> spellings = new ArrayList<>(List.of(property.getName()));
            JsonAlias alias = property.getPrimaryMember().getAnnotation(JsonAlias.class);
            if (alias != null) {
                spellings.addAll(List.of(alias.value()));
            }
            JavaType type = property.getPrimaryType();
            boolean optional = type.hasRawClass(Optional.class);
            JavaType content = optional ? type.containedTypeOrUnknown(0) : type;
            return new Field(property.getName(), spellings, Kind.of(content), optional);
        }

        /** The index of its column or -1. An exact name beats one that differs in case, spaces or punctuation. */
        int columnIn(List<String> columns) {
            if (columns.contains(name)) {
                return columns.indexOf(name);
            }
            List<String> wanted = spellings.stream().map(Field::bare).toList();
            List<String> matches = columns.stream()
                    .filter(column -> !column.isEmpty() && wanted.contains(bare(column)))
                    .toList();
            if (matches.size() > 1) {
                throw new SpafException("Each of the columns " + matches + " could be the field '" + name + "'.");
            }
            return matches.isEmpty() ? -1 : columns.indexOf(matches.get(0));
        }

        private static String bare(String name) {
            return name.toLowerCase(Locale.ROOT).replaceAll("[\\h\\v_.-]", "");
        }
    }

    private record Column(int index, Field field) {}

    static ClassBinding of(ConnectorBlock block, JavaType type) {
        Codec json = Layout.codec(block);
        DecimalMark decimalMark = block.settings().choice("decimal-mark", DecimalMark.AUTO);
        CsvDialect dialect = CsvDialect.of(block.settings());
        if (type.isMapLikeType()) {
            return new ClassBinding(json, List.of(), Kind.of(type.getContentType()), decimalMark, dialect);
        }
        List<Field> fields = type.isContainerType()
                        || type.getRawClass().getName().startsWith("java.")
                ? List.of()
                : json.converter().unwrap(ObjectReader.class).getConfig().introspect(type).findProperties().stream()
                        .filter(BeanPropertyDefinition::couldDeserialize)
                        .map(Field::of)
                        .toList();
        if (fields.isEmpty()) {
            throw block.settings()
                    .invalid(
                            "format",
                            "a CSV row cannot be read as " + block.valueType().getTypeName()
                                    + ". Ask for a Map<String, String>, or a class with a field for each column.");
        }
        return new ClassBinding(json, fields, Kind.OTHER, decimalMark, dialect);
    }

    @Override
    public Class<?> type() {
        return json.type();
    }

    @Override
    public Binder to(List<String> header, char delimiter) {
        List<Column> columns = fields.isEmpty() ? everyColumn(header) : columnsOfFields(header);
        ObjectReader reader = json.converter().unwrap(ObjectReader.class);
        ObjectMapper mapper = json.converter().unwrap(ObjectMapper.class);
        Binder jackson = cells -> {
            try {
                TokenBuffer object = new TokenBuffer(mapper, false);
                // JSON from a cell goes by way of bytes, where the format's limits apply.
                return writeRow(object, columns, cells, delimiter, reader)
                        ? json.converter().decode(mapper.writeValueAsBytes(object))
                        : reader.readValue(object.asParser());
            } catch (IOException e) {
                throw new SpafException("The row cannot be read as " + type().getName() + ": " + describe(e), e);
            }
        };
        PlainRecord plain = PlainRecord.of(type(), mapper);
        return plain == null ? jackson : shortcut(plain, columns, delimiter, jackson);
    }

    private Binder shortcut(PlainRecord plain, List<Column> columns, char delimiter, Binder jackson) {
        List<String> names = plain.parts().stream().map(PlainRecord.Part::name).toList();
        int[] places = columns.stream()
                .mapToInt(column -> names.indexOf(column.field().name()))
                .toArray();
        return cells -> {
            @Nullable String[] texts = new String[names.size()];
            for (int i = 0; i < places.length; i++) {
                texts[places[i]] = textOf(columns.get(i), cells, delimiter);
            }
            Object made = plain.make(texts);
            return made != null ? made : jackson.bind(cells);
        };
    }

    /** A cell as its field's parser takes it, or null for no value. */
    private @Nullable String textOf(Column column, String[] cells, char delimiter) {
        Kind kind = column.field().kind();
        String cell = kind == Kind.TEXT ? cells[column.index()] : cells[column.index()].strip();
        if (cell.isEmpty() && (kind != Kind.TEXT || column.field().optional())) {
            return null;
        }
        if (kind == Kind.TEXT || kind == Kind.OTHER) {
            return cell;
        }
        String number = decimalMark.toPlain(cell, delimiter, dialect);
        return kind == Kind.WHOLE_NUMBER && number.indexOf('.') >= 0
                ? NO_FRACTION.matcher(number).replaceFirst("")
                : number;
    }

    private static String describe(IOException error) {
        return error instanceof JsonMappingException mapping
                        && !mapping.getPath().isEmpty()
                ? "field '" + mapping.getPath().get(0).getFieldName() + "': " + mapping.getOriginalMessage()
                : String.valueOf(error.getMessage());
    }

    private List<Column> everyColumn(List<String> header) {
        return IntStream.range(0, header.size())
                .filter(index -> !header.get(index).isEmpty())
                .mapToObj(index -> new Column(index, new Field(header.get(index), List.of(), mapValues, false)))
                .toList();
    }

    /** A field may lack a column and a column a field, but both at once look like a misspelt name. */
    private List<Column> columnsOfFields(List<String> header) {
        List<Column> columns = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        Set<String> unused = new LinkedHashSet<>(header);
        unused.remove("");
        for (Field field : fields) {
            int index = field.columnIn(header);
            if (index >= 0) {
                columns.add(new Column(index, field));
                unused.remove(header.get(index));
            } else if (!field.optional()) {
                missing.add(field.name());
            }
        }
        if (columns.isEmpty() || (!missing.isEmpty() && !unused.isEmpty())) {
            throw new SpafException("The header has no column for " + missing + " of " + type().getName() + ", but has "
                    + unused + ". Rename the column, or make the field an Optional.");
        }
        return columns;
    }

    /** Returns whether a cell held a list or an object. */
    private boolean writeRow(
            TokenBuffer object, List<Column> columns, String[] cells, char delimiter, ObjectReader reader)
            throws IOException {
        boolean nested = false;
        object.writeStartObject();
        for (Column column : columns) {
            object.writeFieldName(column.field().name());
            String cell = textOf(column, cells, delimiter);
            if (cell == null) {
                object.writeNull();
            } else if (column.field().kind() == Kind.OTHER && (cell.startsWith("[") || cell.startsWith("{"))) {
                object.writeRawValue(oneValue(cell, reader));
                nested = true;
            } else {
                object.writeString(cell);
            }
        }
        object.writeEndObject();
        return nested;
    }

    /** A cell with more than one value could reach into the other fields. */
    private static String oneValue(String cell, ObjectReader reader) throws IOException {
        try (JsonParser value = reader.createParser(cell)) {
            value.nextToken();
            if (value.skipChildren().nextToken() != null) {
                throw new IOException("a cell holds more than one JSON value.");
            }
            return cell;
        }
    }
}
