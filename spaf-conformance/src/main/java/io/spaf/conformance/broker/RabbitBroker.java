package io.spaf.conformance.broker;

import static io.spaf.conformance.broker.Ports.LOOPBACK;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.api.SpafException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeoutException;

/**
 * A real RabbitMQ where one is installed, and Apache Qpid in its place otherwise. It listens on loopback, admits
 * {@code guest} with the password {@code guest}, and ends with this JVM.
 *
 * <p>The system property {@code spaf.rabbitmq} takes the choice away: {@code required} or {@code qpid}. Qpid's jars come
 * from {@code qpid-broker/} in the folder that the system property {@code spaf.lib} names.
 */
public final class RabbitBroker extends LocalBroker {
    private static final String CHOICE = "spaf.rabbitmq";
    private static final int CLOSE_MILLIS = 10_000;

    private final int port;
    private final Server server;

    /** Something done with RabbitMQ's own client. */
    @FunctionalInterface
    public interface Call<T> {
        T on(com.rabbitmq.client.Channel channel) throws IOException, InterruptedException, TimeoutException;
    }

    private RabbitBroker(int port, Server server, DataFolder folder) {
        super(server, folder);
        this.port = port;
        this.server = server;
    }

    /** Starts an empty broker on a free port, and returns once it answers. */
    public static RabbitBroker start() {
        return start(Map.of());
    }

    /**
     * As {@link #start()}, with more lines for {@code rabbitmq.conf}, which mean nothing to Qpid. With {@code
     * ssl_options.certfile} among them, it also listens on {@link #tlsPort()}.
     */
    public static RabbitBroker start(Map<String, String> settings) {
        int port = Ports.free();
        return new RabbitBroker(port, server(port, settings), DataFolder.temporary("rabbitmq"));
    }

    /** Starts a broker on the queues that the folder holds, if any. Closing leaves the folder as it is. */
    public static RabbitBroker start(int port, Path folder) {
        return new RabbitBroker(port, server(Ports.requireFree(port), Map.of()), DataFolder.kept(folder));
    }

    private static Server server(int port, Map<String, String> settings) {
        return startsReal() ? new RabbitNode(port, settings) : new QpidServer(port);
    }

    /** What {@link #isReal()} would say of a broker that was started now. */
    public static boolean startsReal() {
        boolean installed = Files.isExecutable(RabbitNode.SCRIPT);
        String choice = System.getProperty(CHOICE, "");
        if (choice.equals("required") && !installed) {
            throw new ConfigurationException(CHOICE + " is 'required', but there is no " + RabbitNode.SCRIPT
                    + ". Install the package rabbitmq-server.");
        }
        return switch (choice) {
            case "", "required" -> installed;
            case "qpid" -> false;
            default ->
                throw new ConfigurationException(CHOICE + " must be 'required' or 'qpid', not '" + choice + "'.");
        };
    }

    /** Whether this is RabbitMQ itself. Qpid has no quorum queues, and forgets everything at a restart. */
    public boolean isReal() {
        return server instanceof RabbitNode;
    }

    public String host() {
        return LOOPBACK;
    }

    public int port() {
        return port;
    }

    /** Only a {@linkplain #isReal() real} one has it. */
    public int tlsPort() {
        return ((RabbitNode) server).tlsPort();
    }

    /** Runs a call on a connection of its own, which is closed afterwards. */
    public <T> T call(Call<T> call) {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(LOOPBACK);
        factory.setPort(port);
        factory.setAutomaticRecoveryEnabled(false);
        try {
            Connection connection = factory.newConnection();
            try (var channel = connection.createChannel()) {
                return call.on(channel);
            } finally {
                connection.abort(CLOSE_MILLIS);
            }
        } catch (IOException | TimeoutException e) {
            throw new SpafException("A call to the broker failed: " + Objects.requireNonNullElse(e.getCause(), e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SpafException("Interrupted during a call to the broker", e);
        }
    }

    /** A durable queue. */
    @Override
    public RabbitChannel channel(String name) {
        return channel(name, true, Map.of());
    }

    /** A queue with arguments of its own, such as {@code x-queue-type}. */
    public RabbitChannel channel(String name, boolean durable, Map<String, Object> arguments) {
        String queue = name + "-" + UUID.randomUUID().toString().substring(0, 8);
        call(channel -> channel.queueDeclare(queue, durable, false, false, arguments));
        return new RabbitChannel(this, queue);
    }
}
