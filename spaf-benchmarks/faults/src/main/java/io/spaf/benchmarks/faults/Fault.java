package io.spaf.benchmarks.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One thing that goes wrong.
 *
 * @param after how many different records have come out before it
 * @param delay keeps it out of step with checkpoints, at which output may appear all at once
 * @param length how long the sink stalls, or a connection is dead before it closes
 */
record Fault(Kind kind, int after, Duration delay, Duration length) {

    /** In this order, any four in a row hold a kill, a restart, a cut and a stall. */
    enum Kind {
        /** What the job sent last never arrives, so a commit that came before the sink's flush would lose it. */
        KILL_WITH_SINK_DEAD,
        RESTART_SINK_BROKER,
        CUT_SOURCE,
        STALL_SINK,
        KILL,
        RESTART_SOURCE_BROKER,
        CUT_SINK
    }

    /** The input is cut into slices. Each fault has one, and two more keep the job at work after the last. */
    static int slice(int records, int faults) {
        return records / (faults + 2);
    }

    /** Takes the kinds in turn, shuffles them, and gives each a place in its own slice of the input. */
    static List<Fault> draw(long seed, int records, int faults) {
        List<Kind> turn = new ArrayList<>(List.of(Kind.values()));
        turn.add(Kind.STALL_SINK);
        List<Kind> kinds = new ArrayList<>();
        IntStream.range(0, faults).forEach(i -> kinds.add(turn.get(i % turn.size())));
        Random random = new Random(seed);
        Collections.shuffle(kinds, random);
        int slice = slice(records, faults);
        return IntStream.range(0, faults)
                .mapToObj(i -> new Fault(
                        kinds.get(i),
                        i * slice + random.nextInt(slice),
                        Duration.ofMillis(random.nextInt(500)),
                        Duration.ofMillis(1000 + random.nextInt(2000))))
                .toList();
    }
}
