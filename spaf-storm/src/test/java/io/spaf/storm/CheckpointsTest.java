package io.spaf.storm;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.runtime.stage.SplitProgress;
import io.spaf.spi.Split;
import io.spaf.storm.Checkpoints.Checkpoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CheckpointsTest {
    private static final long LATER = Checkpoints.DISORDER.toNanos() + 1;

    @Property(seed = "1", tries = 100)
    void onlyTheAcknowledgedPrefixIsCommittedInWhateverOrderAcknowledgementsCome(@ForAll long seed) {
        Checkpoints checkpoints = new Checkpoints();
        List<Checkpoint> all =
                IntStream.range(0, 12).mapToObj(CheckpointsTest::at).toList();
        List<Long> waiting =
                new ArrayList<>(all.stream().map(checkpoints::begin).toList());
        Collections.shuffle(waiting, new Random(seed));
        List<Checkpoint> committed = new ArrayList<>();

        while (!waiting.isEmpty()) {
            committed.addAll(checkpoints.acknowledge(waiting.remove(0)));
            int firstWaiting = waiting.stream().mapToInt(Long::intValue).min().orElse(all.size());
            assertThat(committed).isEqualTo(all.subList(0, firstWaiting));
        }
    }

    @Test
    void aMarkerIsLostOnlyIfItStaysOvertaken() {
        Checkpoints checkpoints = new Checkpoints();
        long first = checkpoints.begin(at(1));
        long second = checkpoints.begin(at(2));
        checkpoints.begin(at(3));
        long fourth = checkpoints.begin(at(4));
        assertThat(checkpoints.lostOne(0)).isFalse();
        assertThat(checkpoints.lostOne(LATER)).as("slow").isFalse();

        checkpoints.acknowledge(second);
        assertThat(checkpoints.lostOne(2 * LATER)).isFalse();
        checkpoints.acknowledge(first);
        assertThat(checkpoints.lostOne(3 * LATER)).as("caught up").isFalse();

        checkpoints.acknowledge(fourth);
        assertThat(checkpoints.lostOne(4 * LATER)).isFalse();
        assertThat(checkpoints.lostOne(5 * LATER)).isTrue();
    }

    @Test
    void nothingFromBeforeAReplayIsCommitted() {
        Checkpoints checkpoints = new Checkpoints();
        long failed = checkpoints.begin(at(1));
        checkpoints.acknowledge(checkpoints.begin(at(2)));

        checkpoints.forgetAll();

        assertThat(checkpoints.isPending(failed)).isFalse();
        assertThat(checkpoints.acknowledge(checkpoints.begin(at(0)))).containsExactly(at(0));
    }

    private static Checkpoint at(int position) {
        return new Checkpoint(List.of(new SplitProgress(new Split("p0", String.valueOf(position)), false)), false);
    }
}
