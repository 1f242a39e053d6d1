package io.spaf.samza;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RoomTest {
    private static final int PACKET = 1024;

    private final Room room = new Room();

    @Test
    void thereIsLittleRoomAtFirst() {
        assertThat(packetsThatFit(PACKET)).isEqualTo(Room.FIRST_BYTES / PACKET + 1);
    }

    @Test
    void aQuickTaskGetsMoreRoomUpToALimit() {
        process(5000, Duration.ofNanos(1000));

        assertThat(packetsThatFit(PACKET)).isEqualTo(Room.MAX_BYTES / PACKET + 1);
    }

    @Test
    void oneSlowPacketTakesTheRoomAway() {
        process(5000, Duration.ofNanos(1000));
        process(1, Duration.ofSeconds(1));

        assertThat(packetsThatFit(PACKET)).isOne();
    }

    @Test
    void onePacketOfAnySizeFits() {
        assertThat(packetsThatFit(2 * Room.MAX_BYTES)).isOne();
    }

    private void process(int packets, Duration each) {
        for (int i = 0; i < packets; i++) {
            room.take(PACKET);
            room.processed(PACKET, each.toNanos());
        }
    }

    /** Sends until the sender has to wait, and then frees it by abandoning the room. */
    private int packetsThatFit(int bytes) {
        AtomicInteger sent = new AtomicInteger();
        FutureTask<Void> sending = new FutureTask<>(() -> {
            while (true) {
                room.take(bytes);
                sent.incrementAndGet();
            }
        });
        Thread sender = new Thread(sending);
        sender.start();
        await().until(() -> sender.getState() == Thread.State.WAITING);
        room.abandon();
        assertThatThrownBy(sending::get).hasCauseInstanceOf(CancellationException.class);
        return sent.get();
    }
}
