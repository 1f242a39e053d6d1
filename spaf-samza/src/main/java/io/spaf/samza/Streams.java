package io.spaf.samza;

import static java.util.Objects.requireNonNull;

import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.samza.Partition;
import org.apache.samza.system.SystemStream;
import org.apache.samza.system.SystemStreamPartition;

/** The in-process streams of one job: one into each stage, with a {@link Mailbox} for each instance. */
final class Streams implements AutoCloseable {
    static final String PREFIX = "stage-";

    /** Samza makes a system from strings alone, so it is told an id to look up here. */
    private static final Map<String, Streams> OPEN = new ConcurrentHashMap<>();

    private final String id = UUID.randomUUID().toString();
    private final Map<String, Stage> readers = new HashMap<>();
    private final Map<Integer, SystemStream> byExchange = new HashMap<>();
    private final Map<SystemStreamPartition, Mailbox> mailboxes = new HashMap<>();

    private Streams() {}

    static Streams open(Plan plan) {
        Streams streams = new Streams();
        plan.stages().forEach(streams::add);
        OPEN.put(streams.id, streams);
        return streams;
    }

    static Streams find(String id) {
        return requireNonNull(OPEN.get(id));
    }

    String id() {
        return id;
    }

    Set<String> names() {
        return readers.keySet();
    }

    Stage readerOf(String stream) {
        return requireNonNull(readers.get(stream));
    }

    /** The stream into the stage that an exchange leads to. */
    SystemStream of(Exchange exchange) {
        return requireNonNull(byExchange.get(exchange.id()));
    }

    Mailbox mailbox(SystemStreamPartition partition) {
        return requireNonNull(mailboxes.get(partition));
    }

    /** See {@link Mailbox#abandon}. */
    void abandon() {
        mailboxes.values().forEach(Mailbox::abandon);
    }

    @Override
    public void close() {
        OPEN.remove(id);
    }

    private void add(Stage stage) {
        SystemStream stream = new SystemStream(InProcessSystem.NAME, PREFIX + stage.id());
        readers.put(stream.getStream(), stage);
        stage.inputs().forEach(exchange -> byExchange.put(exchange.id(), stream));
        for (int instance = 0; instance < stage.parallelism(); instance++) {
            SystemStreamPartition partition = new SystemStreamPartition(stream, new Partition(instance));
            mailboxes.put(partition, new Mailbox(partition, turnsOf(stage)));
        }
    }

    private static Mailbox.Turns turnsOf(Stage stage) {
        if (stage.source().isPresent()) {
            return Mailbox.Turns.WITHOUT_END;
        }
        return stage.needsTicks() || stage.hasState() ? Mailbox.Turns.EVERY_TICK : Mailbox.Turns.ONCE;
    }
}
