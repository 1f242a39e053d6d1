package io.spaf.connectors.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.reader.FieldModifiers;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import io.spaf.api.SpafException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits rows into cells. The parser is fed a line at a time and asks for another only inside quotes, so the scanner
 * always stands at the end of the row. A row that is not well formed is taken to be its first line alone, since a stray
 * quote would otherwise take good rows with it.
 */
final class CsvSplitter {
    private static final int MOST_COLUMNS = 1 << 16;

    /** The parser's buffer must hold a cell and one more read. */
    private static final int SPARE_CHARS = 1 << 15;

    private static final int LONG_ROW = 1 << 20;

    private static final Pattern LINE_FEED = Pattern.compile("\n");
    private static final List<String> BREAKS = List.of("\n", "\r", "\r\n");

    private final LineScanner lines;
    private final char delimiter;
    private final boolean padded;
    private final String usualBreak;
    private final Feed feed = new Feed();

    /** For each line break within the row, its place among the {@link #BREAKS}. */
    private final StringBuilder quotedBreaks = new StringBuilder();

    private Iterator<String[]> parser;
    private @Nullable String flaw;

    /** A quote that is open at the end of a line before this one has been followed up already, and led to a flaw. */
    private long hopelessBefore;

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
                return quoted ? cell : cell.strip();
            }
        };
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .trimWhitespacesAroundQuotes(padded)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(lines.limit().bytes() + SPARE_CHARS)
                .build(
                        StringArrayHandler.of(cells -> cells.fieldModifier(padded ? trim : FieldModifiers.NOP)
                                .maxFields(MOST_COLUMNS)
                                .maxFieldSize(Integer.MAX_VALUE)
                                .maxRecordSize(Integer.MAX_VALUE)),
                        feed)
                .iterator();
    }

    /** The cells of the row that starts with the line just taken, or null if the rest of it is yet to be written. */
    String @Nullable [] split(String firstLine) throws IOException {
        flaw = null;
        quotedBreaks.setLength(0);
        feed.rowLength = 0;
        feed.offer(firstLine);
        try {
            String[] cells = parser.next();
            if (feed.rowLength > LONG_ROW) {
                // The parser would keep its buffer, at twice the row's size, just when the topology needs the room.
                parser = newParser();
                feed.offer("");
            }
            return quotedBreaks.isEmpty() ? cells : withQuotedBreaks(cells);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (feed.ranDry && lines.isOpenEnded() && !lines.isOverLimit()) {
                return null;
            }
            flaw = describe(e);
            hopelessBefore = Math.max(hopelessBefore, lines.lineNumber() + quotedBreaks.length());
            parser = newParser();
            lines.restartRecord();
            return new String[] {lines.nextLine()};
        }
    }

    private String describe(CsvParseException error) {
        if (lines.isOverLimit()) {
            return "A quote in this row is not closed within " + lines.limit() + ".";
        }
        return quotedBreaks.isEmpty()
                ? "The row is not valid CSV: "
                        + Objects.requireNonNullElse(error.getCause(), error).getMessage() + "."
                : "A quote in this row is never closed at the end of a cell.";
    }

    private String[] withQuotedBreaks(String[] cells) {
        if (quotedBreaks.chars().anyMatch(kind -> kind > 0)) {
            PrimitiveIterator.OfInt kinds = quotedBreaks.chars().iterator();
            for (int i = 0; i < cells.length; i++) {
                cells[i] = LINE_FEED.matcher(cells[i]).replaceAll(found -> BREAKS.get(kinds.nextInt()));
            }
        }
        return cells;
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

    /** The parser gets only line feeds: after a lone carriage return in quotes, it misses the end of the row. */
    private final class Feed extends Reader {
        private String line = "";
        private int given;
        private int rowLength;
        private boolean ranDry;

        void offer(String next) {
            line = next;
            rowLength += next.length();
            given = 0;
            ranDry = false;
        }

        @Override
        public int read(char[] into, int start, int length) throws IOException {
            if (given > line.length()) {
                offer(lineInQuotes());
            }
            int count = Math.min(length, line.length() - given);
            line.getChars(given, given + count, into, start);
            if (count < length) {
                into[start + count++] = '\n';
            }
            given += count;
            return count;
        }

        private String lineInQuotes() throws IOException {
            // A break like the header's becomes a line feed, so that a cell is the same whichever system saved it.
            String lineBreak = lines.lineBreak();
            quotedBreaks.append((char) (lineBreak.equals(usualBreak) ? 0 : Math.max(0, BREAKS.indexOf(lineBreak))));
            boolean hopeless = lines.lineNumber() < hopelessBefore;
            String next = hopeless ? null : lines.nextLine();
            if (next == null) {
                // At a plain end of input, the parser would take the open quote as closed.
                ranDry = !hopeless;
                throw new CsvParseException("The row ends inside quotes");
            }
            return next;
        }

        @Override
        public void close() {}
    }
}
