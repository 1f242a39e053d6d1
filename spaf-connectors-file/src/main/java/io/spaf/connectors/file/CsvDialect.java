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
    /** The delimiters that are recognised without being named. */
    static final String USUAL_DELIMITERS = ",;\t|";

    private static final String FORMULA_STARTS = "=+-@\t\r";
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

    /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
    String escape(String cell) {
        return allowFormulas || !isFormula(cell) || NUMBER.matcher(cell).matches() ? cell : "'" + cell;
    }

    /** Undoes {@link #escape}. */
    String unescape(String cell) {
        return !allowFormulas && cell.startsWith("'") && isFormula(cell) ? cell.substring(1) : cell;
    }

    /** Looks past apostrophes, so that text which already looks escaped is escaped again and reads back as it was. */
    private static boolean isFormula(String cell) {
        int at = 0;
        while (at < cell.length() && cell.charAt(at) == '\'') {
            at++;
        }
        return at < cell.length() && FORMULA_STARTS.indexOf(cell.charAt(at)) >= 0;
    }

    /** The quoted full key of one of the block's settings. */
    String setting(String key) {
        return "'" + block + key + "'";
    }
}
