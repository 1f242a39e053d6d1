package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Result;
import org.junit.jupiter.api.Test;

class DemoTest extends InTerminal {
    @Test
    void drawsPicturesAndSaysWhoIsInThem() throws Exception {
        Result result = terminal.spaf("demo").finish();

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).contains("drawn", "ada at (", "a stranger at (");
        assertThat(terminal.folder.resolve("spaf-demo/photos")).isDirectoryContaining("glob:**.jpg");
        assertThat(terminal.folder.resolve("spaf-demo/matches")).isDirectoryContaining("glob:**.jsonl");
    }

    @Test
    void aGalleryNeedsPhotosThatExist() throws Exception {
        assertRefused(terminal.spaf("demo", "--gallery", "people"), "both --gallery and --photos");
        assertRefused(terminal.spaf("demo", "--gallery", "people", "--photos", "holiday"), "holiday");
    }
}
