package io.spaf.connectors.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.LongString;
import com.rabbitmq.client.impl.LongStringHelper;
import io.spaf.api.Header;
import io.spaf.api.Headers;
import io.spaf.spi.RecordRejectedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Date;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A record's headers as AMQP properties and table entries. A table has no order and no repeats, so a repeated name
 * becomes an array, and any order but that of the names is written down beside them.
 */
final class HeaderTable {
    static final String REPLY_TO = "reply-to";

    private static final String ORDER = WireFormat.OWN_PREFIX + "order";
    private static final String ESCAPE = WireFormat.OWN_PREFIX + "header-";

    /** The broker or a reader would act on these: {@code CC} sends copies to other queues. */
    private static final Set<String> ACTIVE =
            Set.of("CC", "BCC", "x-death", QueueReader.STREAM_OFFSET, WireFormat.MILLIS);

    private record Property(
            Function<BasicProperties, @Nullable String> getter, BiConsumer<BasicProperties.Builder, String> setter) {}

    private static final Map<String, Property> PROPERTIES = Map.ofEntries(
            Map.entry(REPLY_TO, new Property(BasicProperties::getReplyTo, BasicProperties.Builder::replyTo)),
            Map.entry(
                    "correlation-id",
                    new Property(BasicProperties::getCorrelationId, BasicProperties.Builder::correlationId)),
            Map.entry(
                    "content-type",
                    new Property(BasicProperties::getContentType, BasicProperties.Builder::contentType)),
            Map.entry(
                    "content-encoding",
                    new Property(BasicProperties::getContentEncoding, BasicProperties.Builder::contentEncoding)));

    private HeaderTable() {}

    static void write(Headers headers, BasicProperties.Builder properties, Map<String, @Nullable Object> table) {
        if (headers.isEmpty()) {
            return;
        }
        SortedMap<String, List<Header>> byName = new TreeMap<>();
        for (Header header : headers) {
            byName.computeIfAbsent(header.name(), name -> new ArrayList<>()).add(header);
        }
        byName.forEach((name, named) -> {
            Property property = named.size() == 1 ? PROPERTIES.get(name) : null;
            String text = property == null ? null : ShortText.of(named.get(0).value());
            if (property != null && text != null) {
                property.setter().accept(properties, text);
            } else {
                List<@Nullable Object> values =
                        named.stream().<@Nullable Object>map(HeaderTable::field).toList();
                table.put(entryName(name), values.size() == 1 ? values.get(0) : values);
            }
        });
        List<String> order = headers.all().stream().map(Header::name).toList();
        if (!order.equals(order.stream().sorted().toList())) {
            table.put(ORDER, order);
        }
    }

    static Headers read(BasicProperties properties, Map<String, Object> table) {
        SortedMap<String, Deque<Header>> byName = new TreeMap<>();
        table.forEach((entry, value) -> {
            if (entry.startsWith(ESCAPE)) {
                add(byName, entry.substring(ESCAPE.length()), value);
            } else if (!entry.startsWith(WireFormat.OWN_PREFIX)
                    && !(entry.equals(WireFormat.MILLIS) && value instanceof Number)) {
                add(byName, entry, value);
            }
        });
        PROPERTIES.forEach((name, property) -> {
            String text = property.getter().apply(properties);
            if (text != null) {
                add(byName, name, text);
            }
        });
        if (byName.isEmpty()) {
            return Headers.NONE;
        }
        List<Header> headers = new ArrayList<>();
        if (table.get(ORDER) instanceof List<?> order) {
            for (Object name : order) {
                Deque<Header> named = byName.get(String.valueOf(name));
                if (named != null && !named.isEmpty()) {
                    headers.add(named.remove());
                }
            }
        }
        byName.values().forEach(headers::addAll);
        return new Headers(headers);
    }

    private static String entryName(String name) {
        String entry = ACTIVE.contains(name) || name.startsWith(WireFormat.OWN_PREFIX) ? ESCAPE + name : name;
        if (!ShortText.fits(entry)) {
            throw new RecordRejectedException(
                    "The name of the header '" + entry.substring(0, 40) + "...' " + ShortText.RULE);
        }
        return entry;
    }

    private static @Nullable Object field(Header header) {
        byte[] value = header.value();
        return value == null || ShortText.decode(value) == null ? value : LongStringHelper.asLongString(value);
    }

    private static void add(Map<String, Deque<Header>> byName, String name, @Nullable Object value) {
        if (value instanceof List<?> repeated) {
            repeated.forEach(item -> add(byName, name, item));
        } else {
            byName.computeIfAbsent(name, unused -> new ArrayDeque<>()).add(new Header(name, bytes(value)));
        }
    }

    /** Other clients also send numbers, flags, times and tables, which become text. */
    @SuppressWarnings("JavaUtilDate") // The client's own type.
    private static byte @Nullable [] bytes(@Nullable Object value) {
        if (value instanceof LongString text) {
            return text.getBytes();
        }
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        }
        return (value instanceof Date date ? date.toInstant() : value)
                .toString()
                .getBytes(UTF_8);
    }
}
