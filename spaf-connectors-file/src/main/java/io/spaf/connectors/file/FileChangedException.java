package io.spaf.connectors.file;

import java.io.IOException;

/** A file was cut short or written over in the middle of being read. */
final class FileChangedException extends IOException {
    private static final long serialVersionUID = 1L;

    FileChangedException() {
        super("it changed while it was being read. Start the job again once the file is complete.");
    }
}
