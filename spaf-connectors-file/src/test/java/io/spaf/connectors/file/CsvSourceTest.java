package io.spaf.connectors.file;

import static io.spaf.connectors.file.Fixtures.ROW;
import static io.spaf.connectors.file.Fixtures.sink;
import static io.spaf.connectors.file.Fixtures.source;
import static io.spaf.connectors.file.Fixtures.writeValues;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import io.spaf.api.ConfigurationException;
import io.spaf.api.TypeToken;
import io.spaf.runtime.exchange.Copier;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSourceTest {
    @TempDir
    Path folder;

    record Person(String fullName, int age) {}

    record Order(
            @JsonAlias("number") long id,
            LocalDate day,
            Double price,
            List<String> tags,
            String note,
            Optional<String> coupon) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,note\nada,\"x\ny\"\nbo,\n",
                "\uFEFFname,note\r\nada,\"x\r\ny\"\r\nbo,",
                "\n,\nname,note\n\nada,\"x\ny\"\n , \nbo,\"\"\n\n",
                "name;note\nada;\"x\ny\"\nbo;\n",
                "name\tnote\nada\t\"x\ny\"\nbo\t\n",
                "sep=:\nname:note\nada:\"x\ny\"\nbo:\n",
                "name, note\nada, \"x\ny\"\nbo , \n",
                "name,note,,\nada,\"x\ny\",,\nbo,,,\n",
                "\"name\",\"note\"\r\"ada\",\"x\ry\"\r\"bo\",\"\"\r"
            })
    void rowsAreTheSameHoweverTheyWereSaved(String text) throws IOException {
        assertThat(read(text, "", ROW).values())
                .containsExactly(Map.of("name", "ada", "note", "x\ny"), Map.of("name", "bo", "note", ""));
    }

    @Test
    void aMapKeepsTheOrderOfColumnsAndFindsThemInAnyCase() throws IOException {
        Map<?, ?> row = (Map<?, ?>) read("NAME,Age\nada,36\n", "", ROW).values().get(0);

        assertThat(row.keySet()).hasToString("[NAME, Age]");
        assertThat(row.get("name")).isEqualTo("ada");
        assertThat(row.containsKey("age")).isTrue();
        assertThat(row.get("city")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fullName,age\nada,36", "AGE;Full Name;city\n 36;ada;x", ",full_name,age\n0,ada,36.0"})
    void columnsFindTheirFieldsDespiteCaseSpacesAndOrder(String text) throws IOException {
        assertThat(read(text, "", Person.class).values()).containsExactly(new Person("ada", 36));
    }

    @Test
    void aMapStillFindsColumnsInAnyCaseOnceTheRuntimeHasCopiedIt() throws IOException {
        Object row = read("NAME,Age\nada,36\n", "", ROW).values().get(0);

        Map<?, ?> copy = (Map<?, ?>) new Copier().copy(row);

        assertThat(copy).isNotSameAs(row).hasToString("{NAME=ada, Age=36}");
        assertThat(copy.get("name")).isEqualTo("ada");
    }

    @Test
    void aClassReadsBackAsItWasWritten() throws IOException {
        Object[] orders = {
            new Order(1L << 60, LocalDate.of(2024, 2, 29), -0.5, List.of("a,\"b\""), "[x", Optional.of("=1")),
            new Order(2, null, null, null, "", Optional.empty())
        };
        writeValues(sink(folder, "format = csv"), "run", orders);

        assertThat(Run.of(source(folder, "format = csv", Order.class)).values()).containsExactly(orders);
    }

    @Test
    void aFieldMayGoByAnAliasOrLackAColumn() throws IOException {
        assertThat(read("Number\n7\n", "", Order.class).values())
                .containsExactly(new Order(7, null, null, null, null, Optional.empty()));
    }

    @Test
    void aCellCannotSetAnotherField() throws IOException {
        assertThat(read("id,tags\n1,\"[],\"\"id\"\":2\"\n", "", Order.class).rejections())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bo,1.5", "bo,", "bo,old", "bo", "bo,1,2", "\"bo\"x,1", "\"bo,1", "bo,\"1"})
    void aBadRowIsRejectedAtItsLineAndTheRestArrive(String row) throws IOException {
        Run run = read("fullName,age\n\"a\nda\",36\n" + row + "\ncy,3\n", "", Person.class);

        assertThat(run.values()).containsExactly(new Person("a\nda", 36), new Person("cy", 3));
        assertThat(run.rejections()).singleElement().asString().contains("in.csv, line 4: ");
        assertThat(run.rejectedBytes()).containsExactly((Object) row.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Staff\n\nname,age\nada,36", "Staff\n\nname;age\nada;36", "Staff,\n,\nname,age\nada,36"})
    void aTitleIsNeverTakenForTheHeader(String text) throws IOException {
        Run run = read(text, "", ROW);

        assertThat(run.values()).isEmpty();
        assertThat(run.rejections()).isNotEmpty().allMatch(problem -> problem.contains("'source.skip-lines'"));
        assertThat(read(text, "skip-lines = 1", ROW).values()).containsExactly(Map.of("name", "ada", "age", "36"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fullName;age, years | 'source.delimiter'",
                "age,age | 'age' twice",
                "nme,age | no column for [fullName]",
                "full name,FULL_NAME,age | could be the field 'fullName'",
                "\"fullName,age | never closed",
                "fullName,age,and a header that is far too long | 'source.max-record-size'"
            },
            quoteCharacter = '`')
    void underAHeaderThatCannotBeUsedEachLineIsRejectedOnce(String header, String words) throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), header + "\nada,1\n\nbo,2\n");
        try (Run run = new Run(source(file, "format = csv, max-record-size = 40", Person.class))) {
            run.take(1).restart().take(1).restart().drain();

            assertThat(run.values()).isEmpty();
            assertThat(run.rejections()).hasSize(3).allMatch(problem -> problem.contains(words));
            assertThat(run.rejectedBytes()).endsWith((Object) "bo,2".getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "max-record-size = 100"})
    void strayQuotesCostOnlyTheirOwnLines(String settings) throws IOException {
        String good = "x,1\n".repeat(100);

        Run run = read("a,b\n\"one,1\n" + good + "\"two,2\n" + good + "\"y\nz\",3\n\"three", settings, ROW);

        assertThat(run.values()).hasSize(201).endsWith(Map.of("a", "y\nz", "b", "3"));
        assertThat(run.rejectedBytes())
                .map(bytes -> new String((byte[]) bytes, UTF_8))
                .containsExactly("\"one,1", "\"two,2", "\"three");
        assertThat(run.rejections().get(1)).contains("line 103: A quote in this row is");
    }

    @Test
    void aFileOfRowsThatEachLeaveAQuoteOpenIsReadThroughOnlyOnce() throws IOException {
        assertThat(read("a,b\n" + "x\",\"y\n".repeat(20_000), "", ROW).rejections())
                .hasSize(20_000);
    }

    @Test
    void aRowPastTheLimitIsRejectedAndTheRestArrive() throws IOException {
        Run run = read("a,b\n" + "x".repeat(100) + ",1\ny,2", "max-record-size = 100", ROW);

        assertThat(run.values()).containsExactly(Map.of("a", "y", "b", "2"));
        assertThat(run.rejections()).singleElement().asString().contains("line 2", "'source.max-record-size'");
    }

    @Test
    void jsonInACellHasTheLimitsOfJson() throws IOException {
        assertThat(read("id,tags\n1,\"[1,2,3,4,5,6]\"\n", "max-json-tokens = 10", Order.class)
                        .rejections())
                .singleElement()
                .asString()
                .contains("'source.max-json-tokens'");
    }

    @Test
    void aNamedDelimiterSettlesAnAmbiguousFile() throws IOException {
        assertThat(read("a;b, c\n1;2,5\n", "delimiter = \";\"", ROW).values())
                .containsExactly(Map.of("a", "1", "b, c", "2,5"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "auto | 12,5 | 12.5",
                "auto | -1.234,5 | -1234.5",
                "auto | 1,234,567 | 1234567",
                "auto | 0.125 | 0.125",
                "auto | 1\u00a0234,5 | 1234.5",
                "auto | 1’234.5 | 1234.5",
                "auto | \u221212,5 | -12.5",
                "point | 1.234 | 1.234",
                "point | 1,234 | 1234",
                "comma | 1.234 | 1234",
                "comma | 1,234 | 1.234"
            })
    void numbersAreReadWithEitherDecimalMark(String mark, String cell, double number) throws IOException {
        assertThat(read("id;price\n1;" + cell, "decimal-mark = " + mark, Order.class)
                        .values())
                .extracting("price")
                .containsExactly(number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id;price\n1;20.000", "id,price\n1,\"1,234\""})
    void aNumberThatCanBeReadInTwoWaysIsRejected(String text) throws IOException {
        assertThat(read(text, "", Order.class).rejections())
                .singleElement()
                .asString()
                .contains("'source.decimal-mark'");
    }

    @Test
    void aMapOfNumbersTakesEveryColumn() throws IOException {
        Type numbers = new TypeToken<Map<String, Double>>() {}.type();

        assertThat(read("a,b\n1.234,2", "", numbers).values()).containsExactly(Map.of("a", 1.234, "b", 2.0));
    }

    @Test
    void aTypeWithoutFieldsIsRefusedWhenTheSourceIsMade() {
        assertThatThrownBy(() -> source(folder, "format = csv", String.class))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("Map<String, String>");
    }

    private Run read(String text, String settings, Type type) throws IOException {
        return Run.of(source(Files.writeString(folder.resolve("in.csv"), text), "format = csv\n" + settings, type));
    }
}
