package io.spaf.conformance.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RabbitBrokerTest {
    @TempDir
    Path folder;

    @Test
    void keepsMessagesOfSixteenMegabytesOverARestart() {
        assumeTrue(RabbitBroker.startsReal(), "Qpid keeps nothing over a restart");
        try (RabbitBroker broker = RabbitBroker.start()) {
            Channel channel = broker.channel("kept");
            channel.send(List.of("a", "x".repeat(16 << 20)));
            broker.restart();
            channel.send(List.of("bb"));
            assertThat(channel.received()).map(String::length).containsExactly(1, 16 << 20, 2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"required", "qpid"})
    void noProcessOutlivesAKilledOwner(String choice) throws Exception {
        assumeTrue(choice.equals("qpid") || RabbitBroker.startsReal(), "RabbitMQ is not installed");
        Path echo = folder.resolve("echo");
        ProcessBuilder command = new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Dspaf.lib=" + System.getProperty("spaf.lib"),
                "-Dspaf.rabbitmq=" + choice,
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName(),
                echo.toString());
        List<ProcessHandle> others = ProcessHandle.current().descendants().toList();
        ChildProcess owner =
                ChildProcess.start("The owner", command, folder.resolve("owner.log"), () -> Files.exists(echo));
        List<ProcessHandle> family = ProcessHandle.current()
                .descendants()
                .filter(process -> !others.contains(process))
                .toList();
        owner.kill();

        assertThat(family).hasSizeGreaterThan(1);
        // A process that has ended has no command, even before its new parent has reaped it.
        await().untilAsserted(() -> assertThat(family)
                .flatMap(process -> process.info().command().stream().toList())
                .isEmpty());
    }

    static final class Owner {
        public static void main(String[] args) throws Exception {
            ChildJvm.endWithParent();
            Path echo = Path.of(args[0]);
            RabbitBroker broker = RabbitBroker.start(Ports.free(), echo.resolveSibling("broker"));
            Channel channel = broker.channel("echo");
            channel.send(List.of("hello"));
            assertThat(channel.received()).containsExactly("hello");
            Files.createFile(echo);
            broker.waitFor();
        }
    }
}
