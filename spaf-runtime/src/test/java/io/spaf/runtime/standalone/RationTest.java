package io.spaf.runtime.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RationTest {
    private final Ration ration = new Ration();

    @Test
    void quickTurnsRaiseItStepByStepAndEmptyOnesLeaveItAlone() {
        useUp(5, Duration.ofNanos(1000));
        ration.renew(Duration.ofSeconds(1).toNanos());

        assertThat(ration.left()).isEqualTo(8);
    }

    @Test
    void aTurnThatWaitedCutsItAtOnceButNeverToNothing() {
        useUp(100, Duration.ofNanos(1000));
        int before = ration.left();

        useUp(1, Duration.ofSeconds(2));
        assertThat(ration.left()).isEqualTo(before / 100);

        useUp(1, Duration.ofHours(1));
        assertThat(ration.left()).isOne();
    }

    @Test
    void largeValuesCutItToWhatAShortQueueTakes() {
        useUp(100, Duration.ofNanos(1000));

        for (int record = 0; record < 300; record++) {
            ration.take();
        }
        ration.renew(1000, 100);

        assertThat(ration.left()).isEqualTo(3 * 8);
    }

    private void useUp(int turns, Duration each) {
        for (int turn = 0; turn < turns; turn++) {
            while (ration.left() > 0) {
                ration.take();
            }
            ration.renew(each.toNanos());
        }
    }
}
