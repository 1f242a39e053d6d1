package io.spaf.benchmarks.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FaultTest {
    @Property(tries = 50, seed = "1")
    void aSeedGivesOneScheduleWithEveryKindAndAFaultInEachSlice(@ForAll long seed) {
        List<Fault> faults = Fault.draw(seed, 1_000_000, 20);

        assertThat(faults).isEqualTo(Fault.draw(seed, 1_000_000, 20)).isNotEqualTo(Fault.draw(seed + 1, 1_000_000, 20));
        assertThat(faults).extracting(Fault::kind).contains(Fault.Kind.values());
        assertThat(faults)
                .extracting(fault -> fault.after() / Fault.slice(1_000_000, 20))
                .isEqualTo(IntStream.range(0, 20).boxed().toList());
    }
}
