package io.spaf.connectors.file;

import static io.spaf.connectors.file.Fixtures.sink;
import static io.spaf.connectors.file.Fixtures.source;
import static io.spaf.connectors.file.Fixtures.visible;
import static io.spaf.connectors.file.Fixtures.writeValues;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainRecordTest {
    private static final List<String> GOOD =
            List.of("a", "1", "2", "3.5", "4.50", "true", "2024-02-29", "2024-02-29T10:00:00Z");
    private static final List<String> ODD = List.of(
            "",
            " ",
            "null",
            "=1",
            "-0",
            "+7",
            "007",
            "-1.5e-9",
            "1e400",
            "12.0",
            "3000000000",
            "9".repeat(2000),
            "NaN",
            "-Infinity",
            "TRUE",
            "False",
            "yes",
            "-0001-01-01",
            "2023-02-29",
            "2024-02-29T10:00:00.120+02:00");

    @TempDir
    Path folder;

    record Plain(String s, int i, Long l, double d, BigDecimal b, Boolean t, LocalDate day, Instant at) {}

    @JsonIgnoreProperties
    record Annotated(String s, int i, Long l, double d, BigDecimal b, Boolean t, LocalDate day, Instant at) {}

    @Test
    void aPlainRecordIsReadAndWrittenJustAsJacksonDoesIt() throws IOException {
        List<String> rows = new ArrayList<>(List.of("s,i,l,d,b,t,day,at"));
        for (int column = 0; column < GOOD.size(); column++) {
            for (String odd : ODD) {
                List<String> cells = new ArrayList<>(GOOD);
                cells.set(column, odd);
                rows.add(String.join(",", cells));
            }
        }
        Path file = Files.write(folder.resolve("in"), rows);

        Run plain = Run.of(source(file, "format = csv", Plain.class));
        Run annotated = Run.of(source(file, "format = csv", Annotated.class));
        writeValues(
                sink(folder.resolve("a"), "format = csv"), "run", plain.values().toArray());
        writeValues(
                sink(folder.resolve("b"), "format = csv"),
                "run",
                annotated.values().toArray());

        assertThat(plain.lines()).hasSizeGreaterThan(60).isEqualTo(annotated.lines());
        assertThat(plain.values()).hasToString(annotated.values().toString().replace("Annotated", "Plain"));
        assertThat(visible(folder.resolve("a")).values())
                .containsExactlyElementsOf(visible(folder.resolve("b")).values());
    }

    @Test
    void aRecordThatHasAnythingToTellJacksonIsNotPlain() {
        record Renamed(@JsonProperty("b") int a) {}
        record Derived(int a) {
            public int getTwice() {
                return 2 * a;
            }
        }
        record Nested(List<String> a) {}
        ObjectMapper mapper = new ObjectMapper();

        assertThat(PlainRecord.of(Plain.class, mapper)).isNotNull();
        assertThat(List.of(Annotated.class, Renamed.class, Derived.class, Nested.class))
                .allMatch(type -> PlainRecord.of(type, mapper) == null);
    }
}
