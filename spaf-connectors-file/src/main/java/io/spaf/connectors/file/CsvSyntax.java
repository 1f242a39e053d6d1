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
        return lines.isOverLimit()
                ? refusing(lines, "The header is longer than " + lines.limit() + ".")
                : output -> false;
    }

    private TextFile.Records begin(LineScanner lines, String headerLine, @Nullable Character named) throws IOException {
        String found = delimitersIn(headerLine);
        char delimiter = named != null ? named : (found + ",").charAt(0);
        boolean padded = delimiter != ' ' && unquoted(headerLine).contains(delimiter + " ");
        CsvSplitter splitter = new CsvSplitter(lines, delimiter, padded);
        try {
            lines.checkCharset();
            if (named == null && found.length() > 1) {
                throw new SpafException("The header has more than one kind of delimiter. Name the right one in "
                        + dialect.setting("delimiter") + "." + titleAdvice());
            }
            String[] names = splitter.split(headerLine);
            if (names == null) {
                return output -> false;
            }
            splitter.check();
            CsvRecords records = new CsvRecords(this, lines, splitter, names, named == null && found.isEmpty());
            lines.endRecord();
            return records;
        } catch (SpafException e) {
            return refusing(lines, String.valueOf(e.getMessage()));
        }
    }

    /** Without a header that can be used, each line from there on is a bad record. */
    private static TextFile.Records refusing(LineScanner lines, String problem) {
        lines.restartRecord();
        SpafException cause = new SpafException(problem);
        return output -> {
            if (lines.nextLineWithText() == null) {
                return false;
            }
            lines.reject(output, cause);
            lines.endRecord();
            return true;
        };
    }

    /** Those of the usual delimiters that a line has outside quotes. */
    static String delimitersIn(String line) {
        return unquoted(line)
                .chars()
                .filter(CsvDialect::isUsualDelimiter)
                .distinct()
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
