package io.spaf.connectors.kafka;

import io.spaf.api.SpafException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a checkpoint holds of one transactional writer. Stored as words: a version, the writer, and then an id and a time
 * for each transaction.
 *
 * @param writer how the transactional ids of the writer begin
 */
record Receipt(String writer, List<Sealed> transactions) {
    private static final String VERSION = "1";

    /** @param started by the broker's clock. An id is used again and again, and this tells its transactions apart */
    record Sealed(String id, long started) {}

    static Receipt parse(String text) {
        String[] words = text.split(" ", -1);
        if (!words[0].equals(VERSION)) {
            throw new SpafException("The checkpoint has Kafka transactions in format version " + words[0]
                    + ", but this SPAF reads version " + VERSION + ".");
        }
        return new Receipt(
                words[1],
                Stream.iterate(2, at -> at < words.length, at -> at + 2)
                        .map(at -> new Sealed(words[at], Long.parseLong(words[at + 1])))
                        .toList());
    }

    @Override
    public String toString() {
        return transactions.stream()
                .map(each -> " " + each.id + " " + each.started)
                .collect(Collectors.joining("", VERSION + " " + writer, ""));
    }
}
