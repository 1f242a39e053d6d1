package io.spaf.cli;

import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the files that are named on the command line, and says why when it cannot. */
final class UserFiles {
    private static final int MAX_TEXT_MEGABYTES = 16;

    private UserFiles() {}

    /** @param role what the file was given as */
    static void require(Path file, String role) {
        if (!Files.isRegularFile(file)) {
            throw new ConfigurationException(
                    "The " + role + " " + file + (Files.exists(file) ? " is not a file." : " does not exist."));
        }
    }

    /** The text, without a byte-order mark. */
    static String text(Path file) {
        try {
            if (Files.size(file) > MAX_TEXT_MEGABYTES << 20) {
                throw new ConfigurationException(file + " is over the limit of " + MAX_TEXT_MEGABYTES + " MB.");
            }
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new ConfigurationException(file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new ConfigurationException(file + " cannot be read: " + e, e);
        }
    }
}
