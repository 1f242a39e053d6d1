package io.spaf.connectors.file;

import io.spaf.api.SpafException;
import java.util.regex.Pattern;

/** What stands between the whole and the fraction of the numbers in a CSV file. */
enum DecimalMark {
    /** Either, as long as a number cannot be read in two ways. */
    AUTO,
    POINT,
    COMMA;

    private static final Pattern THOUSANDS_OR_FRACTION = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern GROUPED_BY_COMMAS = Pattern.compile("[+-]?[1-9]\\d{0,2}(,\\d{3}){1,9}(\\.\\d+)?");
    private static final Pattern GROUPED_BY_POINTS = Pattern.compile("[+-]?[1-9]\\d{0,2}(\\.\\d{3}){1,9}(,\\d+)?");
    private static final Pattern GROUPED_OTHERWISE =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([\\h'\u2019]\\d{3}){1,9}([.,]\\d+)?");

    /**
     * A number as Java spells it, or something that does not parse. Semicolons between cells are the habit of places
     * that write a thousand as 1.000, so only in such a file is a point in doubt.
     */
    String toPlain(String cell, char delimiter, CsvDialect dialect) {
        boolean pointIsPlain = this == POINT || (this == AUTO && delimiter != ';');
        String number = cell.replace('\u2212', '-');
        if (isPlain(number, pointIsPlain)) {
            return number;
        }
        if (this == AUTO && THOUSANDS_OR_FRACTION.matcher(number).matches()) {
            throw new SpafException("'" + number + "' could be thousands or a fraction. Set "
                    + dialect.setting("decimal-mark") + " to point or comma.");
        }
        if (this != COMMA && GROUPED_BY_COMMAS.matcher(number).matches()) {
            return number.replace(",", "");
        }
        if (this != POINT && GROUPED_BY_POINTS.matcher(number).matches()) {
            return number.replace(".", "").replace(',', '.');
        }
        if (GROUPED_OTHERWISE.matcher(number).matches()) {
            number = number.replaceAll("[^-+.,\\d]", "");
        }
        return this == POINT || number.indexOf('.') >= 0 ? number : number.replace(',', '.');
    }

    private static boolean isPlain(String number, boolean pointIsPlain) {
        for (int i = 0; i < number.length(); i++) {
            char c = number.charAt(i);
            if ((c < '0' || c > '9') && c != '-' && c != '+' && (c != '.' || !pointIsPlain)) {
                return false;
            }
        }
        return true;
    }
}
