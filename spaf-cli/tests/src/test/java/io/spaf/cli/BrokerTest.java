package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Command;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class BrokerTest extends InTerminal {
    @Test
    void kafkaServesItsTopicsUntilStoppedAndLeavesNothing() throws Exception {
        String port;
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            port = String.valueOf(taken.getLocalPort());
            assertRefused(terminal.spaf("broker", "kafka", "--port", port), "Cannot listen on 127.0.0.1:" + port);
        }

        Command broker = terminal.spaf("broker", "kafka", "--port", port, "--topic", "in", "--topic", "out");
        broker.awaitOutput("127.0.0.1:" + port);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", "127.0.0.1:" + port))) {
            assertThat(admin.listTopics().names().get()).containsExactlyInAnyOrder("in", "out");
        }
        List<ProcessHandle> children = broker.process().descendants().toList();

        assertThat(broker.terminate().err()).isEmpty();
        assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        assertThat(terminal.temporary).isEmptyDirectory();
    }
}
