package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.Codec;
import io.spaf.spi.SplitOutput;

/** A line a record. The format is given each line as UTF-8, whatever the file's character set. */
record LineSyntax(Codec codec, boolean skipsBlankLines) implements TextFile.Syntax {
    @Override
    public Class<?> type() {
        return codec.type();
    }

    @Override
    public TextFile.Records begin(LineScanner lines) {
        boolean asItIs = codec.format().equals("text") && codec.type() == String.class;
        return output -> {
            String line = skipsBlankLines ? lines.nextLineWithText() : lines.nextLine();
            if (line == null) {
                return false;
            }
            handOver(line, asItIs, lines, output);
            lines.endRecord();
            return true;
        };
    }

    private void handOver(String line, boolean asItIs, LineScanner lines, SplitOutput output) {
        Object value;
        try {
            lines.checkCharset();
            value = asItIs ? line : codec.decode(line.getBytes(UTF_8));
        } catch (RuntimeException e) {
            lines.reject(output, e);
            return;
        }
        output.emit(lines.lineNumber(), value);
    }
}
