package io.spaf.connectors.file;

import com.typesafe.config.Config;
import io.spaf.api.SpafException;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A header, then a row a record. */
record CsvSyntax(CsvDialect dialect, int skipLines, CsvBinding binding) implements TextFile.Syntax {
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"?");
    private static final Pattern EMPTY_ROW = Pattern.compile("[\\s,;|]*+");
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)sep=([^\"])");

    static CsvSyntax of(ConnectorBlock block) {
        Settings settings = block.settings();
        int skipLines = settings.find("skip-lines", Config::getInt).orElse(0);
        if (skipLines < 0) {
            throw settings.invalid("skip-lines", "must not be negative.");
        }
        return new CsvSyntax(CsvDialect.of(settings), skipLines, CsvBinding.of(block));
    }

    @Override
    public Class<?> type() {
        return binding.type();
    }

    @Override
    public TextFile.Records begin(LineScanner lines) throws IOException {
        Character named = dialect.delimiter();
        for (String line = lines.nextLine(); line != null; line = lines.nextLine()) {
            Matcher hint = EXCEL_HINT.matcher(line);
            if (hint.matches()) {
                named = named == null ? hint.group(1).charAt(0) : named;
            } else if (lines.lineNumber() > skipLines
                    && !EMPTY_ROW.matcher(line).matches()) {
                return begin(lines, line, named);
            }
            lines.endRecord();
        }
        return output -> false;
    }

    private TextFile.Records begin(LineScanner lines, String headerLine, @Nullable Character named) throws IOException {
        String found = delimitersIn(headerLine);
        if (named == null && found.length() > 1) {
            throw lines.fatal("The header has more than one kind of delimiter. Name the right one in "
                    + dialect.setting("delimiter") + "." + titleAdvice());
        }
        char delimiter = named != null ? named : (found + ",").charAt(0);
        boolean padded = delimiter != ' ' && unquoted(headerLine).contains(delimiter + " ");
        CsvSplitter splitter = new CsvSplitter(lines, delimiter, padded);
        String[] names = splitter.split(headerLine);
        if (names == null) {
            return output -> false;
        }
        CsvRecords records;
        try {
            splitter.check();
            records = new CsvRecords(this, lines, splitter, names, named == null && found.isEmpty());
        } catch (SpafException e) {
            throw lines.fatal(String.valueOf(e.getMessage()));
        }
        lines.endRecord();
        return records;
    }

    /** Those of the usual delimiters that a line has outside quotes. */
    static String delimitersIn(String line) {
        String bare = unquoted(line);
        return CsvDialect.USUAL_DELIMITERS
                .chars()
                .filter(delimiter -> bare.indexOf(delimiter) >= 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static String unquoted(String line) {
        return QUOTED.matcher(line).replaceAll("\"");
    }

    String titleAdvice() {
        return " If a title stands above the header, set " + dialect.setting("skip-lines")
                + " to the number of lines before the header.";
    }
}
