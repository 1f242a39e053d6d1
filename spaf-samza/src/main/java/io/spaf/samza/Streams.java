package io.spaf.samza;

import static java.util.Objects.requireNonNull;

import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Stage;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.samza.system.SystemStream;
import org.apache.samza.system.SystemStreamPartition;

/** The way from the tasks of one container to every task of the job: a {@link Mailbox} here, or a {@link Link}. */
final class Streams {
    private final Tasks tasks;
    private final Map<Integer, SystemStream> byExchange = new HashMap<>();
    private final Map<SystemStreamPartition, Mailbox> mailboxes = new HashMap<>();
    private final Map<SystemStreamPartition, Route> routes = new HashMap<>();
    private volatile boolean abandoned;

    /** Every task must be added before any runs. */
    Streams(Tasks tasks) {
        this.tasks = tasks;
        tasks.plan().exchanges().forEach(exchange -> byExchange.put(exchange.id(), tasks.streamOf(exchange)));
    }

    void addLocal(SystemStreamPartition task) {
        Mailbox mailbox = new Mailbox(task, turnsOf(tasks.readerOf(task.getStream())));
        mailboxes.put(task, mailbox);
        add(task, mailbox::put);
    }

    /** @param carrier takes packets and markers, and keeps their order */
    void add(SystemStreamPartition task, Consumer<Object> carrier) {
        routes.put(task, new Route(new Room(), carrier));
    }

    /** The stream into the stage that an exchange leads to. */
    SystemStream of(Exchange exchange) {
        return requireNonNull(byExchange.get(exchange.id()));
    }

    Mailbox mailbox(SystemStreamPartition task) {
        return requireNonNull(mailboxes.get(task));
    }

    Room room(SystemStreamPartition task) {
        return requireNonNull(routes.get(task)).room;
    }

    /** Sends a marker at once, or the bytes of a packet as soon as there is room. */
    void send(SystemStreamPartition task, Object message) {
        Route route = requireNonNull(routes.get(task));
        if (message instanceof byte[] bytes) {
            route.room.take(bytes.length);
            route.carrier.accept(new Packet(bytes, route.room));
        } else {
            route.carrier.accept(message);
        }
    }

    /** Whether every task of this container has ended. */
    boolean ended() {
        return mailboxes.values().stream().allMatch(Mailbox::ended);
    }

    /** Fails the senders and delivers nothing more, since the container is going down. */
    void abandon() {
        abandoned = true;
        routes.values().forEach(route -> route.room.abandon());
    }

    boolean abandoned() {
        return abandoned;
    }

    private static Mailbox.Turns turnsOf(Stage stage) {
        if (stage.source().isPresent()) {
            return Mailbox.Turns.WITHOUT_END;
        }
        return stage.needsTicks() || stage.hasState() ? Mailbox.Turns.EVERY_TICK : Mailbox.Turns.ONCE;
    }

    private record Route(Room room, Consumer<Object> carrier) {}
}
