package io.spaf.api.flow;

/**
 * The latest value of each key of a flow. One that is fed by bounded sources alone is read in full before the records
 * that are joined to it. Otherwise a record meets whatever has arrived by then.
 */
public final class Table<K, V> {
    final Flow<K, V> flow;

    Table(Flow<K, V> flow) {
        this.flow = flow;
    }
}
