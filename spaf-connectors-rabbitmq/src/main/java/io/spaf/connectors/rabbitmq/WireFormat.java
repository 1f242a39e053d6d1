package io.spaf.connectors.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.LongString;
import io.spaf.spi.Message;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record as an AMQP message. Each part goes where other clients look for it, and only what has no such place goes into
 * an entry of the header table whose name begins with {@code spaf-}.
 */
final class WireFormat {
    /** As RabbitMQ's own timestamp plugin names it. The {@code timestamp} property holds only seconds. */
    static final String MILLIS = "timestamp_in_ms";

    static final String OWN_PREFIX = "spaf-";
    static final String RECEIVED_ROUTING_KEY = "received-routing-key";

    private static final String KEY = OWN_PREFIX + "key";
    private static final String NULL_VALUE = OWN_PREFIX + "null";
    private static final int PERSISTENT = 2;
    private static final int BYTES_PER_MESSAGE = 300;
    private static final int BYTES_PER_ENTRY = 100;

    private WireFormat() {}

    /** Everything but the body, which is the value, or empty for a null one. */
    @SuppressWarnings("JavaUtilDate") // The client's own type.
    static BasicProperties.Builder properties(Message<byte[], byte[]> record) {
        BasicProperties.Builder properties = new BasicProperties.Builder().deliveryMode(PERSISTENT);
        Map<String, @Nullable Object> table = new HashMap<>();
        HeaderTable.write(record.headers(), properties, table);
        String id = ShortText.of(record.key());
        if (id == null && record.key() != null) {
            table.put(KEY, record.key().clone());
        }
        if (record.value() == null) {
            table.put(NULL_VALUE, true);
        }
        long time = record.timestamp();
        if (time >= 0) {
            properties.timestamp(new Date(time));
        }
        if (time != Message.NO_TIMESTAMP && (time < 0 || time % 1_000 != 0)) {
            table.put(MILLIS, time);
        }
        return properties.messageId(id).headers(table.isEmpty() ? null : table);
    }

    @SuppressWarnings("JavaUtilDate") // The client's own type.
    static Message<byte[], byte[]> read(Delivery delivery) {
        BasicProperties properties = delivery.getProperties();
        Map<String, Object> table = properties.getHeaders() == null ? Map.of() : properties.getHeaders();
        byte[] key = table.get(KEY) instanceof byte[] bytes ? bytes : null;
        if (properties.getMessageId() != null) {
            key = properties.getMessageId().getBytes(UTF_8);
        }
        long time = properties.getTimestamp() == null
                ? Message.NO_TIMESTAMP
                : properties.getTimestamp().getTime();
        if (table.get(MILLIS) instanceof Number millis) {
            time = millis.longValue();
        }
        var headers = HeaderTable.read(properties, table);
        if (!delivery.getEnvelope().getExchange().isEmpty()) {
            headers = headers.with(RECEIVED_ROUTING_KEY, delivery.getEnvelope().getRoutingKey());
        }
        byte[] body = delivery.getBody();
        return new Message<>(key, body.length == 0 && table.containsKey(NULL_VALUE) ? null : body, time, headers);
    }

    /** About how much memory a message holds. */
    static long weight(BasicProperties properties, byte[] body) {
        return BYTES_PER_MESSAGE + weight(properties.getHeaders()) + body.length;
    }

    private static long weight(@Nullable Object value) {
        if (value instanceof Map<?, ?> table) {
            return weight(table.values());
        }
        if (value instanceof Collection<?> items) {
            long sum = 0;
            for (Object item : items) {
                sum += BYTES_PER_ENTRY + weight(item);
            }
            return sum;
        }
        if (value instanceof LongString text) {
            return text.length();
        }
        return value instanceof byte[] bytes ? bytes.length : 0;
    }
}
