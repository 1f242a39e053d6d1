package io.spaf.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Planner;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RegionTest {
    @Test
    void sourcesThatMeetShareARegionAndOthersDoNot() {
        Config config = ConfigFactory.parseString("source { type = sequence, count = 1 }, sink.type = discard");
        Plan plan = Planner.plan(
                new Topology()
                        .addSource("Left", StreamProcessing.createSource(config))
                        .addSource("Apart", StreamProcessing.createSource(config))
                        .addSource("Right", StreamProcessing.createSource(config))
                        .addSink("Both", StreamProcessing.createSink(config), "Left", "Right")
                        .addSink("Alone", StreamProcessing.createSink(config), "Apart"),
                3);

        Map<String, Region> regions = plan.stages().stream()
                .collect(Collectors.toMap(stage -> stage.head().name(), stage -> Region.around(stage, plan)));

        assertThat(regions.get("Left")).isEqualTo(regions.get("Right")).isEqualTo(new Region(0, 9, 18));
        assertThat(regions.get("Apart").channels()).isZero();
    }
}
