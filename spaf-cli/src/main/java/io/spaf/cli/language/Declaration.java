package io.spaf.cli.language;

import java.util.Optional;

/**
 * A node, as written.
 *
 * @param parallelism {@link io.spaf.api.Node#DEFAULT_PARALLELISM} if none is stated
 */
record Declaration(
        Kind kind, String name, Optional<KeyValue> takes, Optional<KeyValue> emits, int parallelism, Line line) {}
