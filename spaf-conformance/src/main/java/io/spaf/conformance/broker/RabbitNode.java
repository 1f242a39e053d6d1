package io.spaf.conformance.broker;

import static io.spaf.conformance.broker.Ports.LOOPBACK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The installed RabbitMQ, with files, ports and a port mapper that it shares with no other node. */
final class RabbitNode implements Server {
    /** The script of the same name on the PATH would switch to the system's own user and data. */
    static final Path SCRIPT = Path.of("/usr/lib/rabbitmq/bin/rabbitmq-server");

    /** Becomes the given command, and leaves behind a shell that kills it when the parent's end closes its input. */
    static final String END_WITH_PARENT = "exec 3<&0; (read -r line <&3; kill -KILL $$) & exec \"$@\"";

    /** Loopback only, no busy waiting, and Ctrl-C left to the parent. */
    private static final String ERLANG_OPTIONS = "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"
            + " +P 65536 +Q 8192 +stbt u +sbwt none +sbwtdcpu none +sbwtdio none +Bi";

    private final int port;
    private final int mapperPort = Ports.free();
    private final int tlsPort = Ports.free();
    private final Map<String, String> settings;
    private @Nullable ChildProcess mapper;

    RabbitNode(int port, Map<String, String> settings) {
        this.port = port;
        this.settings = Map.copyOf(settings);
    }

    int tlsPort() {
        return tlsPort;
    }

    /** RabbitMQ opens its ports last, once it is ready for clients. */
    @Override
    public ChildProcess launch(DataFolder folder) throws IOException {
        configure(folder);
        if (mapper == null) {
            mapper = ChildProcess.start(
                    "epmd", command("epmd", folder), folder.resolve("epmd.log"), () -> Ports.answers(mapperPort));
        }
        return ChildProcess.start(
                "RabbitMQ",
                command(SCRIPT.toString(), folder),
                folder.resolve("broker.log"),
                () -> Ports.answers(port) && (!hasTls() || Ports.answers(tlsPort)));
    }

    @Override
    public void release() {
        if (mapper != null) {
            mapper.kill();
        }
    }

    private boolean hasTls() {
        return settings.containsKey("ssl_options.certfile");
    }

    private void configure(DataFolder folder) throws IOException {
        List<String> lines = new ArrayList<>(
                List.of("listeners.tcp.default = " + LOOPBACK + ":" + port, "log.console = true", "log.file = false"));
        if (hasTls()) {
            lines.add("listeners.ssl.default = " + LOOPBACK + ":" + tlsPort);
        }
        settings.forEach((name, value) -> lines.add(name + " = " + value));
        Files.write(folder.resolve("rabbitmq.conf"), lines);
        Files.writeString(folder.resolve("plugins"), hasTls() ? "[rabbitmq_auth_mechanism_ssl].\n" : "[].\n");
        // RabbitMQ looks for overdue acknowledgements once a minute, which is too seldom for a test of that.
        Files.writeString(
                folder.resolve("advanced.config"),
                settings.containsKey("consumer_timeout") ? "[{rabbit, [{channel_tick_interval, 100}]}].\n" : "[].\n");
    }

    private ProcessBuilder command(String program, DataFolder folder) {
        ProcessBuilder command = new ProcessBuilder("sh", "-c", END_WITH_PARENT, "sh", program)
                .directory(folder.path().toFile());
        Map<String, String> environment = command.environment();
        environment.keySet().removeIf(name -> name.startsWith("RABBITMQ_"));
        environment.put("HOME", folder.path().toString());
        environment.put("ERL_EPMD_ADDRESS", LOOPBACK);
        environment.put("ERL_EPMD_PORT", String.valueOf(mapperPort));
        // With this the script becomes the node, where it would otherwise start it as a child.
        environment.put("RUNNING_UNDER_SYSTEMD", "true");
        environment.put("RABBITMQ_NODENAME", "spaf@localhost");
        environment.put("RABBITMQ_DIST_PORT", String.valueOf(Ports.free()));
        environment.put("RABBITMQ_SERVER_ERL_ARGS", ERLANG_OPTIONS);
        Map.of(
                        "RABBITMQ_CONF_ENV_FILE", "rabbitmq-env.conf",
                        "RABBITMQ_CONFIG_FILE", "rabbitmq.conf",
                        "RABBITMQ_ADVANCED_CONFIG_FILE", "advanced.config",
                        "RABBITMQ_ENABLED_PLUGINS_FILE", "plugins",
                        "RABBITMQ_MNESIA_BASE", "queues",
                        "RABBITMQ_LOG_BASE", "logs")
                .forEach((name, file) ->
                        environment.put(name, folder.resolve(file).toString()));
        return command;
    }
}
