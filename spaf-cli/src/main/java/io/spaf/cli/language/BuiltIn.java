package io.spaf.cli.language;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The types that a file need not declare. */
public enum BuiltIn {
    STRING(String.class),
    LONG(Long.class),
    INTEGER(Integer.class),
    DOUBLE(Double.class),
    FLOAT(Float.class),
    BOOLEAN(Boolean.class),
    BYTES(byte[].class),
    BIG_DECIMAL(BigDecimal.class),
    INSTANT(Instant.class),
    LOCAL_DATE(LocalDate.class),
    UUID(java.util.UUID.class),
    LIST(List.class),
    SET(Set.class),
    MAP(Map.class),
    OBJECT(Object.class);

    private final Class<?> type;

    BuiltIn(Class<?> type) {
        this.type = type;
    }

    /** Case does not count, so Java's primitives stand for their boxes. */
    static Optional<BuiltIn> named(String word) {
        String name = word.equalsIgnoreCase("int") ? "Integer" : word;
        return Stream.of(values())
                .filter(builtIn -> builtIn.toString().equalsIgnoreCase(name))
                .findFirst();
    }

    public Class<?> type() {
        return type;
    }

    /** Whether it can be the key of an edge by key. See {@link io.spaf.api.Routing#BY_KEY}. */
    boolean canRoute() {
        return this != BIG_DECIMAL && this != SET && this != MAP;
    }

    @Override
    public String toString() {
        return type.getSimpleName();
    }
}
