package io.spaf.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.ConnectorContext;
import java.net.URLEncoder;
import java.util.UUID;

/**
 * Names transactions {@code spaf:APPLICATION:NODE:RUN:INSTANCE:CHECKPOINT:RANDOM:N}. No two writers share an id, so one
 * that was given up for dead cannot disturb its successor, and an id says enough for a later start to clear it away.
 *
 * @param checkpoint the one that this writer starts from
 */
record TransactionIds(ConnectorContext context, long checkpoint) {

    /** How the ids of a new writer begin. */
    String newWriter() {
        return node() + context.instance() + ":" + checkpoint + ":"
                + UUID.randomUUID().toString().substring(0, 8) + ":";
    }

    /**
     * Whether this instance must abort a transaction, as its writer began too late to have a receipt in the checkpoint.
     * Of the writers that are alive, only this instance's own is in its share.
     */
    boolean isOrphan(String id) {
        if (!id.startsWith(node())) {
            return false;
        }
        String[] parts = id.substring(node().length()).split(":", -1);
        return Integer.parseInt(parts[0]) % context.parallelism() == context.instance()
                && Long.parseLong(parts[1]) >= checkpoint;
    }

    private String node() {
        return "spaf:" + URLEncoder.encode(context.application(), UTF_8) + ":"
                + URLEncoder.encode(context.node(), UTF_8) + ":" + context.runId() + ":";
    }
}
