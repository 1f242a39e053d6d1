package io.spaf.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.spi.Split;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.apache.kafka.common.TopicPartition;

class PositionTest {
    @Property(seed = "1", tries = 300)
    void survivesBeingSaved(
            @ForAll @Chars({'a', '1', '-', '.', '_'}) @StringLength(min = 1, max = 8) String topic,
            @ForAll @IntRange int partition,
            @ForAll @LongRange long offset,
            @ForAll @LongRange long end) {
        Position position = new Position(new TopicPartition(topic, partition), "q-_Z", offset, end);
        assertThat(Position.of(position.split())).isEqualTo(position);
    }

    @Example
    void theFirstLayoutStaysReadable() {
        assertThat(Position.of(new Split("a-1-2", "1 id 40 -")))
                .isEqualTo(new Position(new TopicPartition("a-1", 2), "id", 40, Position.ENDLESS));
    }

    @Example
    void aLaterLayoutIsRefused() {
        assertThatThrownBy(() -> Position.of(new Split("a-0", "2 id 40 -"))).hasMessageContaining("this release");
    }
}
