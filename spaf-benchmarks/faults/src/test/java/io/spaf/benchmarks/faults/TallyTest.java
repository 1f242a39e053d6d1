package io.spaf.benchmarks.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigUtil;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TallyTest {
    private final Input input = new Input(1, 1000, 10);
    private final Tally tally = new Tally(input);
    private final int good =
            IntStream.range(0, 1000).filter(n -> !input.isBad(n)).findFirst().orElseThrow();
    private final int bad =
            IntStream.range(0, 1000).filter(input::isBad).findFirst().orElseThrow();

    @Test
    void outputAndDeadLettersTogetherAccountForTheInput() {
        IntStream.range(0, 1000).forEach(this::deliver);

        assertThat(tally.deadLetters()).isEqualTo(10);
        assertThat(new int[] {tally.lost(), tally.duplicated(), tally.wrong()}).containsOnly(0);
    }

    @Test
    void aDuplicateDoesNotMakeUpForALoss() {
        IntStream.range(0, 1000).map(n -> n == bad ? good : n).forEach(this::deliver);

        assertThat(tally.lost()).isOne();
        assertThat(tally.duplicated()).isOne();
    }

    @Test
    void tornUnknownAndMisplacedValuesAreWrongAndTickNothingOff() {
        tally.addOutput("");
        tally.addOutput(input.outcome(good).substring(0, 50));
        tally.addOutput(input.outcome(1000));
        tally.addOutput(input.outcome(bad));
        tally.addDeadLetter(letter(good));

        assertThat(tally.wrong()).isEqualTo(5);
        assertThat(tally.arrived()).isZero();
    }

    private void deliver(int number) {
        if (input.isBad(number)) {
            tally.addDeadLetter(letter(number));
        } else {
            tally.addOutput(input.outcome(number));
        }
    }

    private String letter(int number) {
        return "{\"value\": " + ConfigUtil.quoteString(input.outcome(number)) + "}";
    }
}
