package io.spaf.connectors.rabbitmq;

import io.spaf.api.SpafException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Paces the attempts to get past a fault, and ends them when the fault will not pass. */
final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);
    private static final long FIRST_PAUSE_MILLIS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 1_000;

    private final Endpoint endpoint;
    private long began;
    private long pauseMillis;

    Outage(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** Returns how many milliseconds to wait before the next attempt, or throws if there is to be none. */
    long pauseAfter(Exception thrown) {
        Fault fault = new Fault(thrown);
        if (!fault.passes()) {
            throw new SpafException(fault.explain(endpoint), thrown);
        }
        return pauseAfter(fault.explain(endpoint));
    }

    /** As for an exception, after a problem that may pass. */
    long pauseAfter(String problem) {
        if (pauseMillis == 0) {
            began = System.nanoTime();
            LOG.warn("Waiting to try again: {}", problem);
        } else if (Duration.ofNanos(System.nanoTime() - began).compareTo(endpoint.recoveryTimeout()) > 0) {
            throw new SpafException("Gave up after the 'recovery-timeout' of "
                    + endpoint.recoveryTimeout().toSeconds() + " s: " + problem);
        }
        pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, Math.max(FIRST_PAUSE_MILLIS, 2 * pauseMillis));
        return pauseMillis;
    }

    /** Says that things work, whether or not they had stopped. */
    void end() {
        if (pauseMillis > 0) {
            pauseMillis = 0;
            LOG.info("{} works again.", endpoint);
        }
    }
}
