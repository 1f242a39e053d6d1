package io.spaf.connectors.file;

import io.spaf.api.SpafException;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rows of one CSV file, each checked against the header. */
final class CsvRecords implements TextFile.Records {
    private final CsvSyntax syntax;
    private final LineScanner lines;
    private final CsvSplitter splitter;
    private final List<String> columns;
    private final int cellsNeeded;
    private final boolean delimiterUnknown;
    private final CsvBinding.Binder binder;

    /** If the {@code delimiterUnknown}, the header had just one column and so did not show it. */
    CsvRecords(CsvSyntax syntax, LineScanner lines, CsvSplitter splitter, String[] header, boolean delimiterUnknown) {
        this.syntax = syntax;
        this.lines = lines;
        this.splitter = splitter;
        this.delimiterUnknown = delimiterUnknown;
        columns = Stream.of(header)
                .map(name -> syntax.dialect().unescape(name.strip()))
                .toList();
        Set<String> seen = new HashSet<>();
        int needed = 0;
        for (int i = 0; i < header.length; i++) {
            String name = columns.get(i);
            if (!name.isEmpty() && !seen.add(name)) {
                throw new SpafException("The header names the column '" + name + "' twice." + syntax.titleAdvice());
            }
            needed = name.isEmpty() ? needed : i + 1;
        }
        cellsNeeded = needed;
        try {
            binder = syntax.binding().to(columns.subList(0, needed), splitter.delimiter());
        } catch (SpafException e) {
            throw new SpafException(e.getMessage() + syntax.titleAdvice(), e);
        }
    }

    @Override
    public boolean next(SplitOutput output) throws IOException {
        for (String line = lines.nextLine(); line != null; line = lines.nextLine()) {
            String[] cells = splitter.split(line);
            if (cells == null) {
                return false;
            }
            if (!isEmptyRow(line, cells)) {
                handOver(line, cells, output);
                lines.endRecord();
                return true;
            }
            lines.endRecord();
        }
        return false;
    }

    /** A quote shows that the empty cells are meant. */
    private static boolean isEmptyRow(String line, String[] cells) {
        for (String cell : cells) {
            if (!cell.isBlank()) {
                return false;
            }
        }
        return line.indexOf('"') < 0;
    }

    private void handOver(String line, String[] cells, SplitOutput output) {
        Object value;
        try {
            splitter.check();
            checkShape(line, cells);
            for (int i = 0; i < cellsNeeded; i++) {
                cells[i] = syntax.dialect().unescape(cells[i]);
            }
            value = binder.bind(cells);
        } catch (RuntimeException e) {
            lines.reject(output, e);
            return;
        }
        output.emit(lines.lineNumber(), value);
    }

    private void checkShape(String line, String[] cells) {
        if (delimiterUnknown && !CsvSyntax.delimitersIn(line).isEmpty()) {
            throw misfit("The row has a delimiter, but the header has only the column " + columns + ".");
        }
        if (cells.length < cellsNeeded) {
            throw misfit("The row has only " + cells.length + " of the header's " + cellsNeeded + " columns.");
        }
        // The first column may go without a name: that is how data frames write their index.
        for (int i = 1; i < cells.length; i++) {
            if ((i >= cellsNeeded || columns.get(i).isEmpty()) && !cells[i].isBlank()) {
                throw misfit("The row has a value in column " + (i + 1) + ", which the header does not name.");
            }
        }
    }

    private SpafException misfit(String problem) {
        return new SpafException(problem + " Check its quotes and "
                + syntax.dialect().setting("delimiter") + "." + syntax.titleAdvice());
    }
}
