package io.spaf.examples.analytics;

import io.spaf.api.flow.EventTime;
import java.time.Duration;
import java.time.Instant;

/** A user's request for a page. */
record Click(String user, String page, Instant time) {
    /** Clicks may reach us up to five seconds out of order. */
    static final EventTime<String, Click> TIME =
            EventTime.of((key, click) -> click.time().toEpochMilli(), Duration.ofSeconds(5));
}
