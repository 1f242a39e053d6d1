package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Command;
import io.spaf.cli.Terminal.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a terminal of its own. */
abstract class InTerminal {
    Terminal terminal;

    @BeforeEach
    void open(@TempDir Path home) throws IOException {
        terminal = new Terminal(home);
    }

    @AfterEach
    void close() {
        terminal.close();
    }

    static String consoleConfig(String name) {
        return "application.name = " + name + "\nsource.type = console\nsink.type = console\n";
    }

    static void assertRefused(Command command, String... cause) throws Exception {
        Result result = command.finish();
        assertThat(result.err()).contains("spaf: ").contains(cause).doesNotContain("\tat ");
        assertThat(result.status()).as(result.err()).isEqualTo(2);
    }
}
