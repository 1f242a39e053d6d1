package io.spaf.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AgendaTest {
    private static final int KEYS = 5;

    @Property(tries = 300, seed = "7")
    void itAgreesWithASortedSetOfTimesAndKeys(@ForAll long seed) {
        Random random = new Random(seed);
        Agenda agenda = new Agenda();
        List<Cell> cells = IntStream.range(0, KEYS).mapToObj(Cell::new).toList();
        TreeSet<Long> model = new TreeSet<>();

        for (int step = 0; step < 200; step++) {
            int key = random.nextInt(KEYS);
            long time = random.nextInt(8);
            Times times = cells.get(key).timers(true);
            switch (random.nextInt(5)) {
                case 0, 1 -> assertThat(agenda.add(times, time)).isEqualTo(model.add(time * KEYS + key));
                case 2, 3 -> assertThat(agenda.remove(times, time)).isEqualTo(model.remove(time * KEYS + key));
                default -> {
                    long first = model.isEmpty() ? Long.MAX_VALUE : model.first() / KEYS;
                    Agenda.Due due = agenda.poll(time);
                    assertThat(due == null ? null : due.time()).isEqualTo(first <= time ? first : null);
                    assertThat(due == null || model.remove(first * KEYS + (int) due.cell().identity))
                            .isTrue();
                }
            }
            assertThat(agenda.isEmpty()).isEqualTo(model.isEmpty());
            assertThat(times.toArray())
                    .containsExactly(model.stream()
                            .filter(entry -> entry % KEYS == key)
                            .mapToLong(entry -> entry / KEYS)
                            .toArray());
        }
    }
}
