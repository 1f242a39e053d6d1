package io.spaf.connectors.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class WindowTest {
    private final Window window = new Window(10_000);
    private long now;

    @Test
    void growsToThePrefetchForAQuickReader() {
        assertThat(settle(Duration.ofNanos(10_000), 400)).isEqualTo(10_000);
    }

    @Test
    void holdsAtMostASecondsWorkForAReaderThatSlowsDown() {
        settle(Duration.ofNanos(10_000), 400);
        assertThat(settle(Duration.ofMillis(25), 400)).isBetween(8, 40);
        assertThat(settle(Duration.ofSeconds(30), 400)).isEqualTo(1);
    }

    @Test
    void holdsOnlyAFewLargeMessages() {
        assertThat(settle(Duration.ofNanos(10_000), 5 << 20)).isEqualTo(3);
    }

    @Test
    void growsForAReaderThatEmptiesItOnceASecond() {
        for (int round = 0; round < 10; round++) {
            window.resize(now += Duration.ofSeconds(2).toNanos());
            window.took(400);
            window.ranDry();
        }
        assertThat(window.size()).isEqualTo(10_000);
    }

    private int settle(Duration eachMessage, long bytes) {
        for (int round = 0; round < 20; round++) {
            for (int i = 0; i < window.size(); i++) {
                window.took(bytes);
                now += eachMessage.toNanos();
            }
            window.resize(now);
        }
        return window.size();
    }
}
