package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.ConfigurationException;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The file of {@code --config}, as editors save it. */
class AppConfigTest {
    private static final String CLEAN = "# Orders\nsink.path = \"café\"\n";

    @TempDir
    Path folder;

    @Test
    void aByteOrderMarkAndWindowsLineBreaksChangeNothing() throws IOException {
        assertThat(sinkPath("\uFEFF" + CLEAN.replace("\n", "\r\n"), "UTF-8")).isEqualTo("café");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE"})
    void anotherCharacterSetIsNamed(String charset) {
        assertRefused(charset.endsWith("E") ? "a = b\n" : CLEAN, charset, "not UTF-8");
    }

    @Test
    void carriageReturnsAloneDoNotTurnTheFileIntoAComment() {
        assertRefused(CLEAN.replace('\n', '\r'), "UTF-8", "CR alone");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "“out” | straight double quotes",
                "“C:/out” | straight double quotes",
                "'a:b' | straight double quotes",
                "C:\\out | Windows path",
                "\"C:\\Users\\ada\" | Windows path",
                "\"C:\\temp\" | backslash"
            })
    void quotesAndBackslashesThatHoconReadsOtherwiseAreNamed(String value, String words) {
        assertRefused("\nsink.path = " + value + "\n", "UTF-8", "app.conf: 2", words);
    }

    private void assertRefused(String text, String charset, String... words) {
        assertThatThrownBy(() -> sinkPath(text, charset))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("app.conf")
                .hasMessageContainingAll(words);
    }

    private String sinkPath(String text, String charset) throws IOException {
        Path file = Files.write(folder.resolve("app.conf"), text.getBytes(charset));
        return Settings.of(AppConfig.find(Optional.of(file), folder, List.of()).settings())
                .path("sink.path");
    }
}
