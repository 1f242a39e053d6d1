package io.spaf.storm;

import static io.spaf.storm.Marker.Sequel.END;
import static io.spaf.storm.Marker.Sequel.MORE;
import static io.spaf.storm.Marker.Sequel.PAUSE;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.storm.Marker.Sequel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InletTest {
    private static final int TASK = 9;

    private final Inlet inlet = new Inlet(TASK, List.of(1, 2));

    @Test
    void aRoundNeedsAMarkerFromEachSenderThatHasNotEnded() {
        assertThat(mark(1, MORE)).isEmpty();
        assertThat(mark(1, MORE)).isEmpty();
        assertThat(mark(2, MORE)).contains(MORE);

        assertThat(mark(1, END)).isEmpty();
        assertThat(mark(2, MORE)).contains(MORE);
        assertThat(mark(2, MORE)).contains(MORE);
        assertThat(mark(2, END)).contains(END);
    }

    @Test
    void aSenderThatHasPausedIsNotWaitedForUntilItGoesOn() {
        mark(1, MORE);
        assertThat(mark(2, PAUSE)).contains(MORE);
        assertThat(mark(1, PAUSE)).contains(PAUSE);

        assertThat(mark(2, MORE)).contains(MORE);
        assertThat(mark(1, MORE)).isEmpty();
    }

    @Test
    void aMissingPacketShowsAtTheNextPacketOrMarkerOfItsSender() {
        assertThat(inlet.countPacket(1, 0)).isTrue();
        assertThat(inlet.countPacket(2, 0)).isTrue();
        assertThat(inlet.countMarker(2, new Marker(Map.of(TASK, 1L, 8, 5L), MORE, Map.of())))
                .isTrue();

        assertThat(inlet.countPacket(2, 2)).isFalse();
        assertThat(inlet.countMarker(1, new Marker(Map.of(TASK, 2L), MORE, Map.of())))
                .isFalse();
    }

    private Optional<Sequel> mark(int sender, Sequel sequel) {
        inlet.countMarker(sender, new Marker(Map.of(), sequel, Map.of()));
        return inlet.completeRound();
    }
}
