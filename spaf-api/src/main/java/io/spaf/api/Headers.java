package io.spaf.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A record's headers, in order. A name may repeat. Immutable. */
public record Headers(List<Header> all) implements Iterable<Header> {
    public static final Headers NONE = new Headers(List.of());

    public Headers {
        all = List.copyOf(all);
    }

    /** The last header of that name. */
    public Optional<Header> last(String name) {
        return all.stream().filter(header -> header.name().equals(name)).reduce((earlier, later) -> later);
    }

    /** These headers and one more at the end. */
    public Headers plus(Header header) {
        return new Headers(Stream.concat(all.stream(), Stream.of(header)).toList());
    }

    /** These headers with UTF-8 text in place of every header of that name. */
    public Headers with(String name, String text) {
        return without(name).plus(new Header(name, text.getBytes(UTF_8)));
    }

    public Headers without(String name) {
        return new Headers(
                all.stream().filter(header -> !header.name().equals(name)).toList());
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    @Override
    public Iterator<Header> iterator() {
        return all.iterator();
    }
}
