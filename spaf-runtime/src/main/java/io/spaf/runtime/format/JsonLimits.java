package io.spaf.runtime.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.io.Serializable;

/**
 * How deep one JSON value may be, which bounds the stack, and how many tokens it may have, which bounds the heap.
 *
 * @param block the path of the connector's block, with a dot at the end, for messages
 */
record JsonLimits(int depth, int tokens, String block) implements Serializable {
    static final JsonLimits DEFAULT = new JsonLimits(500, 2_000_000, "");

    /** Jackson writes nothing deeper. */
    private static final int DEEPEST = 1000;

    static JsonLimits of(Settings block) {
        int depth = block.positiveInt(ConnectorBlock.MAX_JSON_DEPTH, DEFAULT.depth);
        if (depth > DEEPEST) {
            throw block.invalid(ConnectorBlock.MAX_JSON_DEPTH, "must be at most " + DEEPEST + ".");
        }
        return new JsonLimits(
                depth, block.positiveInt(ConnectorBlock.MAX_JSON_TOKENS, DEFAULT.tokens), block.pathOf(""));
    }

    /** Parsers that heed the depth. A string may be as long as its record, which the connector limits. */
    JsonFactory parsers() {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(depth)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    /** Jackson can count tokens only from 2.18, and a Spark cluster puts 2.15 ahead of ours. */
    void checkTokens(JsonFactory parsers, byte[] json) throws IOException {
        if (json.length <= tokens) {
            return;
        }
        try (JsonParser parser = parsers.createParser(json)) {
            for (int count = 1; parser.nextToken() != null; count++) {
                if (count > tokens) {
                    throw new IOException("it has more than the " + tokens + " tokens that '" + block
                            + ConnectorBlock.MAX_JSON_TOKENS + "' allows.");
                }
            }
        }
    }

    /** Puts the setting's name in place of Jackson's own for it. */
    String describe(StreamConstraintsException refusal) {
        return refusal.getOriginalMessage().contains("epth")
                ? "it is nested deeper than the " + depth + " levels that '" + block + ConnectorBlock.MAX_JSON_DEPTH
                        + "' allows."
                : refusal.getOriginalMessage();
    }
}
