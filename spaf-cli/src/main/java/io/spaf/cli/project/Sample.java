package io.spaf.cli.project;

import io.spaf.cli.language.BuiltIn;
import io.spaf.cli.language.DataType;

/**
 * The one value of a type that a new project uses: in sample files, in its test, and where a processor must make one up.
 *
 * @param java an expression
 * @param format that of a file source which reads it
 * @param line a line of such a file
 */
public record Sample(DataType type, String java, String format, String line) {
    static Sample of(DataType type) {
        return type.builtIn()
                .map(builtIn -> of(type, builtIn))
                .orElseGet(() -> json(type, "new " + type + "(\"hello\")", "{\"text\": \"hello\"}"));
    }

    private static Sample of(DataType type, BuiltIn builtIn) {
        return switch (builtIn) {
            case STRING, OBJECT -> new Sample(type, "\"hello\"", "lines", "hello");
            case LONG -> json(type, "42L", "42");
            case INTEGER -> json(type, "42", "42");
            case DOUBLE -> json(type, "0.5", "0.5");
            case FLOAT -> json(type, "0.5f", "0.5");
            case BOOLEAN -> json(type, "true", "true");
            case BYTES -> json(type, "new byte[] {'h', 'i'}", "\"aGk=\"");
            case BIG_DECIMAL -> json(type, "BigDecimal.TEN", "10");
            case INSTANT -> json(type, "Instant.EPOCH", "\"1970-01-01T00:00:00Z\"");
            case LOCAL_DATE -> json(type, "LocalDate.EPOCH", "\"1970-01-01\"");
            case UUID -> json(type, "new UUID(0, 1)", "\"00000000-0000-0000-0000-000000000001\"");
            case LIST, SET -> json(type, type.name() + ".of()", "[]");
            case MAP -> json(type, "Map.of()", "{}");
        };
    }

    private static Sample json(DataType type, String java, String line) {
        return new Sample(type, java, "jsonl", line);
    }
}
