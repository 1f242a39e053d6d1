package io.spaf.flink;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BacklogTest {
    private final PacketCount packets = new PacketCount.InMemory();
    private final Backlog backlog = new Backlog(packets, 1);

    @Test
    void wholeBatchesThatAreHandledRaiseTheAllowance() {
        for (int round = 0; round < 20; round++) {
            pass(backlog.allowance());
        }

        assertThat(backlog.allowance()).isEqualTo(4096);
    }

    @Test
    void aTrickleDoesNotOpenTheWayForABurst() {
        for (int round = 0; round < 20; round++) {
            backlog.allowance();
            pass(1);
        }

        int burst = 0;
        for (int records = backlog.allowance(); records > 0; records = backlog.allowance()) {
            packets.addSent();
            burst += records;
        }
        assertThat(burst).isEqualTo(16);
    }

    private void pass(int records) {
        backlog.fillsBatch(records);
        packets.addSent();
        packets.addHandled(1);
    }
}
