package io.spaf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.spaf.cli.Terminal.Command;
import io.spaf.cli.Terminal.Result;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RabbitTest extends InTerminal {
    @Test
    void aJobAcknowledgesItsInputOnlyOnceItsOutputHasReachedAQueue() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            port = free.getLocalPort();
        }
        Command broker = terminal.spaf("broker", "rabbitmq", "--port", String.valueOf(port), "--queue", "in");
        broker.awaitOutput("127.0.0.1:" + port);
        terminal.writeShout("Shout.java");
        String common = """
                application.name = shout
                rabbit { type = rabbitmq, host = 127.0.0.1, port = %s }
                source = ${rabbit} { queue = in }
                """.formatted(port);
        terminal.write("astray.conf", common + "sink = ${rabbit} { exchange = amq.direct, routing-key = nowhere }");
        terminal.write("right.conf", common + "sink = ${rabbit} { queue = out }");

        ConnectionFactory factory = new ConnectionFactory();
        factory.setUri("amqp://127.0.0.1:" + port);
        try (Connection connection = factory.newConnection()) {
            Channel client = connection.createChannel();
            client.basicPublish("", "in", null, "one".getBytes(UTF_8));

            Result failed = terminal.spaf("run", "--config", "astray.conf", "Shout.java")
                    .finish();
            assertThat(failed.err()).contains("Node 'Out' failed", "'nowhere'");
            assertThat(failed.status()).isEqualTo(1);
            await().until(() -> client.messageCount("in") == 1);

            client.queueDeclare("out", true, false, false, null);
            Command job = terminal.spaf("run", "--config", "right.conf", "Shout.java");
            await().atMost(Duration.ofMinutes(2)).until(() -> client.messageCount("out") == 1);
            assertThat(job.terminate().status()).isZero();
            assertThat(client.basicGet("out", true).getBody()).asString(UTF_8).isEqualTo("ONE");
            assertThat(client.messageCount("in")).isZero();
        }

        List<ProcessHandle> children = broker.process().children().toList();
        assertThat(broker.terminate().err()).isEmpty();
        assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        assertThat(terminal.temporary).isEmptyDirectory();
    }
}
