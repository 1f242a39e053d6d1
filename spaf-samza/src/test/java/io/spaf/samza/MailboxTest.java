package io.spaf.samza;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.samza.Partition;
import org.apache.samza.system.IncomingMessageEnvelope;
import org.apache.samza.system.SystemStreamPartition;
import org.junit.jupiter.api.Test;

class MailboxTest {
    private static final byte[] PACKET = new byte[1024];

    private final Mailbox mailbox =
            new Mailbox(new SystemStreamPartition("spaf", "s", new Partition(0)), Mailbox.Turns.ONCE);

    @Test
    void aNewMailboxHasLittleRoom() {
        assertThat(packetsThatFit()).isEqualTo(Mailbox.FIRST_ROOM_BYTES / PACKET.length + 1);
    }

    @Test
    void aQuickTaskGetsMoreRoomUpToALimit() {
        process(5000, Duration.ofNanos(1000));

        assertThat(packetsThatFit()).isEqualTo(Mailbox.MAX_ROOM_BYTES / PACKET.length + 1);
    }

    @Test
    void oneSlowPacketTakesTheRoomAway() {
        process(5000, Duration.ofNanos(1000));
        process(1, Duration.ofSeconds(1));

        assertThat(packetsThatFit()).isOne();
    }

    @Test
    void aPacketOfAnySizeFitsAndAMarkerFollowsItWithoutRoom() {
        byte[] huge = new byte[2 * Mailbox.MAX_ROOM_BYTES];
        Marker marker = new Marker(new Marker.Sender(0, 0), 1);
        mailbox.poll();

        mailbox.put(huge);
        mailbox.put(marker);

        assertThat(mailbox.poll()).map(IncomingMessageEnvelope::getMessage).containsExactly(huge, marker);
        assertThat(mailbox.poll()).isEmpty();
    }

    private void process(int packets, Duration each) {
        for (int i = 0; i < packets; i++) {
            mailbox.put(PACKET);
            mailbox.processed(PACKET, each.toNanos());
        }
    }

    /** Sends until the sender has to wait, and then frees it by abandoning the mailbox. */
    private int packetsThatFit() {
        AtomicInteger sent = new AtomicInteger();
        FutureTask<Void> sending = new FutureTask<>(() -> {
            while (true) {
                mailbox.put(PACKET);
                sent.incrementAndGet();
            }
        });
        Thread sender = new Thread(sending);
        sender.start();
        await().until(() -> sender.getState() == Thread.State.WAITING);
        mailbox.abandon();
        assertThatThrownBy(sending::get).hasCauseInstanceOf(CancellationException.class);
        return sent.get();
    }
}
