package io.spaf.conformance.broker;

/** A running broker. */
public interface Broker extends AutoCloseable {
    /** Creates an empty topic or queue. Its name starts with the given one, and is new at each call. */
    Channel channel(String name);

    /** Stops the broker and starts it again with the same address and data. Returns once it answers. */
    void restart();

    /** Stops the broker and deletes its data. */
    @Override
    void close();
}
