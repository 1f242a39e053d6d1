package io.spaf.conformance.broker;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The installed Redis, on a loopback port of its own and with nothing kept on disk. Where there is none, the test that
 * asks for it is skipped, unless the system property {@code spaf.redis} is {@code required}.
 */
public final class RedisServer implements AutoCloseable {
    private static final String PROGRAM = "redis-server";

    private final int port = Ports.free();
    private final DataFolder folder = DataFolder.temporary("redis");
    private final ChildProcess process;

    private RedisServer(String... options) {
        List<String> command = new ArrayList<>(List.of("sh", "-c", RabbitNode.END_WITH_PARENT, "sh", PROGRAM));
        command.addAll(List.of("--bind", Ports.LOOPBACK, "--port", String.valueOf(port), "--save", ""));
        command.addAll(List.of(options));
        try {
            process = ChildProcess.start(
                    "Redis",
                    new ProcessBuilder(command).directory(folder.path().toFile()),
                    folder.resolve("redis.log"),
                    () -> Ports.answers(port));
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** @param options those of {@code redis-server}, such as {@code "--requirepass", "secret"} */
    public static RedisServer start(String... options) {
        assumeTrue(
                "required".equals(System.getProperty("spaf.redis")) || installed(),
                "This test needs " + PROGRAM + " on the PATH.");
        return new RedisServer(options);
    }

    /** Its {@code host} and {@code port}. */
    public Config address() {
        return ConfigFactory.parseMap(Map.of("host", Ports.LOOPBACK, "port", port));
    }

    /** Ends the server, and all that it holds with it. A second call does nothing. */
    @Override
    public void close() {
        process.kill();
        folder.close();
    }

    private static boolean installed() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, PROGRAM)));
    }
}
