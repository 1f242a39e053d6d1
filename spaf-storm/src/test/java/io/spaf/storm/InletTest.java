package io.spaf.storm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InletTest {
    private static final int TASK = 9;

    private final Inlet inlet = new Inlet(TASK, List.of(1, 2));

    @Test
    void aRoundNeedsAMarkerFromEachSenderThatHasNotEnded() {
        assertThat(completes(1, false)).isFalse();
        assertThat(completes(1, false)).isFalse();
        assertThat(completes(2, false)).isTrue();

        assertThat(completes(1, true)).isFalse();
        assertThat(completes(2, false)).isTrue();
        assertThat(completes(2, false)).isTrue();
        assertThat(inlet.ended()).isFalse();

        assertThat(completes(2, true)).isTrue();
        assertThat(inlet.ended()).isTrue();
    }

    @Test
    void aSenderThatReplaysAfterItsEndIsWaitedForAgain() {
        completes(1, true);
        completes(2, true);

        assertThat(completes(1, false)).isTrue();
        assertThat(completes(2, true)).isFalse();
        assertThat(inlet.ended()).isFalse();
    }

    @Test
    void aMissingPacketSpoilsTheNextMarkerOfItsSenderOnly() {
        inlet.countPacket(1);
        inlet.countPacket(2);

        assertThat(inlet.countMarker(1, new Marker(Map.of(TASK, 2L), false, Map.of())))
                .isFalse();
        assertThat(inlet.countMarker(2, new Marker(Map.of(TASK, 1L, 8, 5L), false, Map.of())))
                .isTrue();
        inlet.countPacket(1);
        assertThat(inlet.countMarker(1, new Marker(Map.of(TASK, 3L), false, Map.of())))
                .isTrue();
    }

    private boolean completes(int sender, boolean last) {
        inlet.countMarker(sender, new Marker(Map.of(), last, Map.of()));
        return inlet.completeRound();
    }
}
