package io.spaf.connectors.file;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.spaf.api.SpafException;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.RecordType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Binds a row to a class by writing it as a JSON object for the json format to read, so that one set of rules holds for
 * both.
 *
 * @param fields those of the class; none for a map, which takes every column
 * @param mapValues the kind of a map's values
 */
record ClassBinding(Codec json, List<Field> fields, Kind mapValues, DecimalMark decimalMark, CsvDialect dialect)
        implements CsvBinding {
    /** Finds the fields of classes, and checks JSON in cells. It binds nothing. */
    static final JsonMapper MAPPER = JsonMapper.builder()
            .visibility(PropertyAccessor.FIELD, Visibility.ANY)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** How a cell is handed to a field. */
    enum Kind {
        TEXT,
        NUMBER,
        OTHER;

        static Kind of(JavaType type) {
            if (type.isTypeOrSuperTypeOf(String.class)) {
                return TEXT;
            }
            return Number.class.isAssignableFrom(RecordType.erase(type.getRawClass())) ? NUMBER : OTHER;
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

    private record Column(int index, Field field, SerializedString name) {
        Column(int index, Field field) {
            this(index, field, new SerializedString(field.name()));
        }
    }

    static ClassBinding of(ConnectorBlock block, JavaType type) {
        Codec json = Layout.codec(block);
        DecimalMark decimalMark = block.settings().choice("decimal-mark", DecimalMark.AUTO);
        CsvDialect dialect = CsvDialect.of(block.settings());
        if (type.isMapLikeType()) {
            return new ClassBinding(json, List.of(), Kind.of(type.getContentType()), decimalMark, dialect);
        }
        List<Field> fields =
                type.isContainerType() || type.getRawClass().getName().startsWith("java.")
                        ? List.of()
                        : MAPPER.getDeserializationConfig().introspect(type).findProperties().stream()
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
        return cells -> {
            try {
                return json.converter().decode(toJson(columns, cells, delimiter));
            } catch (IOException e) {
                throw new SpafException("The row cannot be read as " + type().getName() + ": " + e.getMessage(), e);
            }
        };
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

    private byte[] toJson(List<Column> columns, String[] cells, char delimiter) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        try (JsonGenerator object = MAPPER.getFactory().createGenerator(bytes)) {
            object.writeStartObject();
            for (Column column : columns) {
                object.writeFieldName(column.name());
                Kind kind = column.field().kind();
                String cell = kind == Kind.TEXT ? cells[column.index()] : cells[column.index()].strip();
                if (cell.isEmpty() && (kind != Kind.TEXT || column.field().optional())) {
                    object.writeNull();
                } else if (kind == Kind.NUMBER) {
                    object.writeString(decimalMark.toPlain(cell, delimiter, dialect));
                } else if (kind == Kind.OTHER && (cell.startsWith("[") || cell.startsWith("{"))) {
                    // Parsing it first shows that it is one value, which cannot reach into the other fields.
                    MAPPER.readTree(cell);
                    object.writeRawValue(cell);
                } else {
                    object.writeString(cell);
                }
            }
            object.writeEndObject();
        }
        return bytes.toByteArray();
    }
}
