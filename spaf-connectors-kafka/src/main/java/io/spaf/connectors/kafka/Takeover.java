package io.spaf.connectors.kafka;

import io.spaf.api.SpafException;
import java.lang.reflect.Field;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.producer.Producer;

/**
 * Puts a new producer inside a transaction that another has begun. Kafka's protocol allows that, but its client offers
 * only {@code initTransactions}, which aborts. So this sets three private fields, the same in kafka-clients 3.9 and 4.
 */
final class Takeover {
    private Takeover() {}

    static void of(Producer<?, ?> producer, TransactionDescription open) {
        try {
            Object manager = field(producer, "transactionManager").get(producer);
            Field identity = field(manager, "producerIdAndEpoch");
            Field state = field(manager, "currentState");
            synchronized (manager) {
                identity.set(
                        manager,
                        identity.getType()
                                .getConstructor(long.class, short.class)
                                .newInstance(open.producerId(), (short) open.producerEpoch()));
                state.set(
                        manager,
                        Stream.of(state.getType().getEnumConstants())
                                .filter(each -> each.toString().equals("IN_TRANSACTION"))
                                .findFirst()
                                .orElseThrow(NoSuchFieldException::new));
                field(manager, "transactionStarted").set(manager, true);
            }
        } catch (ReflectiveOperationException e) {
            throw new SpafException(
                    "Transactions cannot be recovered with this kafka-clients. Use the version that spaf-connectors-kafka depends on.",
                    e);
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
