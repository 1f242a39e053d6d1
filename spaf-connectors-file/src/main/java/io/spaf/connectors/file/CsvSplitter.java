package io.spaf.connectors.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import io.spaf.api.SpafException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits rows into cells. The parser is fed a line at a time and asks for another only inside quotes, so the scanner
 * always stands at the end of the row.
 */
final class CsvSplitter {
    private static final int MOST_COLUMNS = 1 << 16;
    private static final Pattern LINE_FEED = Pattern.compile("\n");

    private final LineScanner lines;
    private final char delimiter;
    private final boolean padded;
    private final String usualBreak;
    private final Feed feed = new Feed();
    private final Queue<String> quotedBreaks = new ArrayDeque<>();
    private Iterator<String[]> parser;
    private @Nullable String flaw;

    /**
     * Call it when the scanner has just given the header's first line.
     *
     * @param padded whether spaces around cells are there only for the eye
     */
    CsvSplitter(LineScanner lines, char delimiter, boolean padded) {
        this.lines = lines;
        this.delimiter = delimiter;
        this.padded = padded;
        this.usualBreak = lines.lineBreak();
        this.parser = newParser();
    }

    private Iterator<String[]> newParser() {
        FieldModifier trim = new FieldModifier() {
            @Override
            public String modify(long line, int index, boolean quoted, String cell) {
                return padded && !quoted ? cell.strip() : cell;
            }
        };
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .trimWhitespacesAroundQuotes(padded)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(Integer.MAX_VALUE)
                .build(
                        StringArrayHandler.of(cells -> cells.fieldModifier(trim)
                                .maxFields(MOST_COLUMNS)
                                .maxFieldSize(Integer.MAX_VALUE)
                                .maxRecordSize(Integer.MAX_VALUE)),
                        feed)
                .iterator();
    }

    /** The cells of the row that starts with the line just taken, or null if the rest of it is yet to be written. */
    String @Nullable [] split(String firstLine) throws IOException {
        flaw = null;
        quotedBreaks.clear();
        feed.offer(firstLine);
        try {
            String[] cells = parser.next();
            for (int i = 0; !quotedBreaks.isEmpty(); i++) {
                cells[i] = LINE_FEED.matcher(cells[i]).replaceAll(found -> nextQuotedBreak());
            }
            return cells;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof SpafException tooLong) {
                throw tooLong;
            }
            if (!feed.ranDry) {
                flaw = "The row is not valid CSV: "
                        + Objects.requireNonNullElse(e.getCause(), e).getMessage() + ".";
                parser = newParser();
                return new String[] {firstLine};
            }
            if (lines.isOpenEnded()) {
                return null;
            }
            throw lines.fatal("A quote in this row is never closed.");
        }
    }

    /** A break like the header's becomes a line feed, so that a cell is the same whichever system saved it. */
    private String nextQuotedBreak() {
        String lineBreak = quotedBreaks.remove();
        return lineBreak.equals(usualBreak) ? "\n" : lineBreak;
    }

    char delimiter() {
        return delimiter;
    }

    /** Throws if the last row was not well formed, in which case its cells mean nothing. */
    void check() {
        lines.checkCharset();
        if (flaw != null) {
            throw new SpafException(flaw);
        }
    }

    private final class Feed extends Reader {
        private String text = "";
        private int given;
        private boolean ranDry;

        /** The parser gets only line feeds: after a lone carriage return in quotes, it misses the end of the row. */
        void offer(String line) {
            text = line + "\n";
            given = 0;
        }

        @Override
        public int read(char[] into, int start, int length) throws IOException {
            if (given == text.length()) {
                quotedBreaks.add(lines.lineBreak());
                String line = lines.nextLine();
                if (line == null) {
                    // At a plain end of input, the parser would take the open quote as closed.
                    ranDry = true;
                    throw new CsvParseException("The input ends inside quotes");
                }
                offer(line);
            }
            int count = Math.min(length, text.length() - given);
            text.getChars(given, given + count, into, start);
            given += count;
            return count;
        }

        @Override
        public void close() {}
    }
}
