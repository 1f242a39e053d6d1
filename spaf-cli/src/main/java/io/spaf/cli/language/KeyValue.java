package io.spaf.cli.language;

import java.util.stream.Stream;

/** The types of the records on an edge. */
public record KeyValue(DataType key, DataType value) {
    static final KeyValue TEXT = new KeyValue(DataType.STRING, DataType.STRING);

    /** The key's type and the value's. */
    public Stream<DataType> both() {
        return Stream.of(key, value);
    }

    boolean accepts(KeyValue given) {
        return key.accepts(given.key) && value.accepts(given.value);
    }

    @Override
    public String toString() {
        return "<" + key + ", " + value + ">";
    }
}
