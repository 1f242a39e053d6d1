package io.spaf.conformance.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.spaf.api.ConfigurationException;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaBrokerTest {
    @TempDir
    Path folder;

    @Test
    void keepsRecordsOfSixteenMegabytesOverARestart() {
        try (KafkaBroker broker = KafkaBroker.start()) {
            Channel channel = broker.channel("kept");
            channel.send(List.of("a", "x".repeat(16 << 20)));
            broker.restart();
            channel.send(List.of("bb"));
            assertThat(channel.received()).map(String::length).containsExactlyInAnyOrder(1, 2, 16 << 20);
        }
    }

    @Test
    void refusesAPortThatIsTaken() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(Ports.LOOPBACK))) {
            assertThatThrownBy(() -> KafkaBroker.start(taken.getLocalPort(), folder))
                    .isInstanceOf(ConfigurationException.class)
                    .hasMessageContaining(":" + taken.getLocalPort());
        }
    }

    @Test
    void endsWithAKilledOwnerAndStartsAgainOnItsFolder() throws Exception {
        int port = Ports.free();
        String withoutTestLibraries = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.matches(".*(junit|assertj|awaitility).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        ProcessBuilder command = new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Dspaf.lib=" + System.getProperty("spaf.lib"),
                "-cp",
                withoutTestLibraries,
                Owner.class.getName(),
                String.valueOf(port),
                folder.toString());
        ChildProcess.start("The owner", command, folder.resolve("owner.log"), () -> Ports.answers(port))
                .kill();
        await().until(() -> Ports.isFree(port));

        try (KafkaBroker again = KafkaBroker.start(port, folder)) {
            assertThat(again.channel("again").received()).isEmpty();
        }
        assertThat(folder.resolve("topics")).isNotEmptyDirectory();
    }

    static final class Owner {
        public static void main(String[] args) throws InterruptedException {
            ChildJvm.endWithParent();
            KafkaBroker.start(Integer.parseInt(args[0]), Path.of(args[1])).waitFor();
        }
    }
}
