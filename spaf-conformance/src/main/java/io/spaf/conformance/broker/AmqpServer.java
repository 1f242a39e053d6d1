package io.spaf.conformance.broker;

/** The processes behind a {@link RabbitBroker}. */
sealed interface AmqpServer permits RabbitNode, QpidServer {
    /** Starts the server, for the first time or again, and returns once it answers. */
    ChildProcess launch();

    /** Ends whatever the server needed beside its own process. */
    default void release() {}
}
