package io.spaf.runtime.exchange;

import io.spaf.runtime.plan.Exchange;

/** An engine's way to move packets. */
@FunctionalInterface
public interface Transport {
    /** Sends a packet to one instance of the stage at the end of an exchange. The array is the receiver's alone. */
    void send(Exchange exchange, int receiver, byte[] packet);
}
