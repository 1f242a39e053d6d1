package io.spaf.connectors.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.ShutdownSignalException;
import io.spaf.api.SpafException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** An exception of the client, read for what the broker said and for whether trying again can help. */
record Fault(Exception thrown) {
    /** A broker that is stopping, or a queue whose node or leader is away. */
    private static final Set<Integer> PASSING = Set.of(AMQP.CONNECTION_FORCED, AMQP.NOT_FOUND, AMQP.INTERNAL_ERROR);

    private record Reply(int code, String text) {}

    boolean passes() {
        Throwable root = root();
        boolean network = root instanceof IOException
                || root instanceof TimeoutException
                || root instanceof ShutdownSignalException;
        return !(thrown instanceof AuthenticationFailureException)
                && reply().map(reply -> PASSING.contains(reply.code())).orElse(network);
    }

    boolean isNotFound() {
        return reply().filter(reply -> reply.code() == AMQP.NOT_FOUND).isPresent();
    }

    String explain(Endpoint endpoint) {
        if (thrown instanceof SpafException) {
            return endpoint + " " + thrown.getMessage();
        }
        if (thrown instanceof AuthenticationFailureException) {
            return endpoint + " refused the login. Check the username and password.";
        }
        return reply().map(reply -> endpoint + " reports: " + reply.text())
                .orElseGet(() -> passes()
                        ? endpoint + " cannot be reached (" + root() + "). Check that it runs, and its host and port."
                        : "The client for " + endpoint + " failed: " + root());
    }

    private Optional<Reply> reply() {
        for (Throwable cause : causes()) {
            if (cause instanceof ShutdownSignalException signal) {
                if (signal.getReason() instanceof AMQP.Channel.Close close) {
                    return Optional.of(new Reply(close.getReplyCode(), close.getReplyText()));
                }
                if (signal.getReason() instanceof AMQP.Connection.Close close) {
                    return Optional.of(new Reply(close.getReplyCode(), close.getReplyText()));
                }
            }
        }
        return Optional.empty();
    }

    private Throwable root() {
        List<Throwable> causes = causes();
        return causes.get(causes.size() - 1);
    }

    private List<Throwable> causes() {
        return Stream.<Throwable>iterate(thrown, Objects::nonNull, Throwable::getCause)
                .toList();
    }
}
