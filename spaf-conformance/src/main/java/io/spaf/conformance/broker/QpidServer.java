package io.spaf.conformance.broker;

import static io.spaf.conformance.broker.Ports.LOOPBACK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Apache Qpid, which speaks RabbitMQ's protocol and needs only a JVM. It keeps its queues in memory. */
final class QpidServer implements Server {
    private static final String SETTINGS = """
            {
              "name": "spaf",
              "modelVersion": "9.0",
              "authenticationproviders": [{
                "name": "users", "type": "Plain", "secureOnlyMechanisms": [],
                "users": [{"name": "guest", "password": "guest", "type": "managed"}]
              }],
              "ports": [{
                "name": "amqp", "bindingAddress": "%s", "port": %s, "authenticationProvider": "users",
                "virtualhostaliases": [{"name": "default", "type": "defaultAlias"}]
              }],
              "virtualhostnodes": [{
                "name": "default", "type": "Memory", "defaultVirtualHostNode": true,
                "virtualHostInitialConfiguration": "{\\"type\\": \\"Memory\\"}"
              }]
            }
            """;

    private final int port;

    QpidServer(int port) {
        this.port = port;
    }

    /** Qpid opens its port before its virtual host, so the child makes a file once both are there. */
    @Override
    public ChildProcess launch(DataFolder folder) throws IOException {
        Path settings = Files.writeString(folder.resolve("qpid.json"), SETTINGS.formatted(LOOPBACK, port));
        Path ready = folder.resolve("ready");
        ready.toFile().delete();
        return ChildProcess.start(
                "Qpid",
                ChildJvm.command("qpid-broker", QpidMain.class, settings.toString(), ready.toString()),
                folder.resolve("broker.log"),
                () -> Files.exists(ready));
    }
}
