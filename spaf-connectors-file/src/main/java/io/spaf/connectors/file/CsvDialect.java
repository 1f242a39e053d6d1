package io.spaf.connectors.file;

import io.spaf.spi.Settings;
import java.io.Serializable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the CSV source and sink must agree on.
 *
 * @param delimiter null if the configuration names none
 * @param block the path of the connector's block, with a dot at the end, for messages
 */
record CsvDialect(@Nullable Character delimiter, boolean allowFormulas, String block) implements Serializable {
    private static final Pattern NUMBER = Pattern.compile("[+-]([0-9]++([.,][0-9]*+)?|\\.[0-9]++)([eE][+-]?[0-9]++)?");

    static CsvDialect of(Settings settings) {
        String delimiter = settings.string("delimiter", ",");
        if (!delimiter.matches("[^\"\r\n]") || delimiter.length() > 1) {
            throw settings.invalid("delimiter", "must be one character, such as \";\" or \"\\t\", and not a quote.");
        }
        return new CsvDialect(
                settings.has("delimiter") ? delimiter.charAt(0) : null,
                settings.flag("allow-formulas", false),
                settings.pathOf(""));
    }

    /** Whether a delimiter is recognised without being named. */
    static boolean isUsualDelimiter(int c) {
        return c == ',' || c == ';' || c == '\t' || c == '|';
    }

    /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
    String escape(String cell) {
        return allowFormulas || !isFormula(cell) || NUMBER.matcher(cell).matches() ? cell : "'" + cell;
    }

    /** Undoes {@link #escape}. */
    String unescape(String cell) {
        return !allowFormulas && cell.startsWith("'") && isFormula(cell) ? cell.substring(1) : cell;
    }

    /**
     * Looks past spaces, which some spreadsheets drop, and past apostrophes, so that text which already looks escaped is
     * escaped again and reads back as it was. East Asian spreadsheets take the full-width signs too.
     */
    private static boolean isFormula(String cell) {
        int at = 0;
        while (at < cell.length() && (cell.charAt(at) == '\'' || cell.charAt(at) == ' ')) {
            at++;
        }
        return at < cell.length()
                && switch (cell.charAt(at)) {
                    case '=', '+', '-', '@', '\t', '\r', '\n', '\uFF1D', '\uFF0B', '\uFF0D', '\uFF20' -> true;
                    default -> false;
                };
    }

    /** The quoted full key of one of the block's settings. */
    String setting(String key) {
        return "'" + block + key + "'";
    }
}
