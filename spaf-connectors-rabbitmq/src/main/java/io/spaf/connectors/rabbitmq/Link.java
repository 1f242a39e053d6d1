package io.spaf.connectors.rabbitmq;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.impl.StrictExceptionHandler;
import io.spaf.api.ConfigurationException;
import io.spaf.spi.ConnectorContext;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection with one channel, on which the queue and the exchange exist. Its callbacks all come on the thread that
 * reads its socket, in the order of the wire, so a consumer that blocks holds the broker back.
 */
record Link(Channel channel) implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);
    private static final int CLOSE_MILLIS = 5_000;

    static Link open(Endpoint endpoint, Declarations declarations, ConnectorContext context) throws IOException {
        Connection connection = connect(
                endpoint.factory(),
                "SPAF: " + context.application() + ", " + context.node() + " " + context.instance());
        try {
            connection.addBlockedListener(
                    reason -> LOG.warn("{} takes no messages for now: {}.", endpoint, reason),
                    () -> LOG.info("{} takes messages again.", endpoint));
            declarations.ensure(connection);
            return new Link(connection.createChannel());
        } catch (IOException | RuntimeException e) {
            connection.abort(CLOSE_MILLIS);
            throw e;
        }
    }

    /** Connects once, before a job starts, so that a mistake shows at once. */
    static void check(Endpoint endpoint, Declarations declarations, ConnectorContext context) {
        try {
            open(endpoint, declarations, context).close();
        } catch (IOException | RuntimeException e) {
            throw new ConfigurationException(new Fault(e).explain(endpoint), e);
        }
    }

    /** The channel goes first: the answer to that shows that the broker has taken the last acknowledgement. */
    @Override
    public void close() {
        try {
            channel.abort();
        } catch (IOException e) {
            LOG.debug("The channel did not close.", e);
        }
        channel.getConnection().abort(CLOSE_MILLIS);
    }

    private static Connection connect(ConnectionFactory factory, String name) throws IOException {
        factory.setThreadFactory(task -> daemon(task, "spaf-rabbitmq-client"));
        factory.setExceptionHandler(new StrictExceptionHandler() {
            @Override
            public void handleUnexpectedConnectionDriverException(Connection connection, Throwable cause) {
                LOG.debug("The connection has ended, which its user will report.", cause);
            }
        });
        try {
            return factory.newConnection(inCallingThread(), name);
        } catch (TimeoutException e) {
            throw new IOException("no answer to the greeting", e);
        }
    }

    static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    /** A pool that is shut down hands each task to its rejection handler. */
    private static ExecutorService inCallingThread() {
        ExecutorService pool =
                new ThreadPoolExecutor(0, 1, 0, SECONDS, new SynchronousQueue<>(), (task, closed) -> task.run());
        pool.shutdown();
        return pool;
    }
}
