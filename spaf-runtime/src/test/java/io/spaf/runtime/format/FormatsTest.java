package io.spaf.runtime.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.api.TypeToken;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    @Test
    void withoutAFormatTheClassDecidesAndNullPassesThrough() {
        List<Codec> codecs = List.of(codec("", Object.class), codec("", byte[].class), codec("", Click.class));

        assertThat(codecs).map(Codec::format).containsExactly("text", "bytes", "json");
        assertThat(codecs).allMatch(codec -> codec.decode(null) == null && codec.encode(null) == null);
    }

    @Test
    void textIsStrictUtf8() {
        Codec text = codec("", String.class);

        assertThat(text.decode("é\uFFFD".getBytes(UTF_8))).isEqualTo("é\uFFFD");
        assertThatThrownBy(() -> text.decode("café".getBytes(ISO_8859_1)))
                .hasMessageContainingAll("not UTF-8", "'in.format'");
    }

    @Test
    void aValueThatDoesNotSuitTheFormatNamesTheKey() {
        assertThat(codec("", Object.class).encode(42L)).asString(UTF_8).isEqualTo("42");
        assertThatThrownBy(() -> codec("", Object.class).encode(new byte[1]))
                .hasMessageContainingAll("byte[]", "'in.format'");
        assertThatThrownBy(() -> codec("format = bytes", Object.class).encode("a"))
                .hasMessageContainingAll("java.lang.String", "'in.format'");
        assertThatThrownBy(() -> codec("format = text", Click.class))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("'in.format'", "Click");
        assertThatThrownBy(() -> codec("format = jsno", Click.class)).hasMessageContaining("Did you mean 'json'?");
    }

    @Test
    void jsonBindsRecordsAndGenericTypesAndPassesOverNewFields() {
        Codec json = codec("", Click.class);
        Click click = new Click("ada", 3, Instant.EPOCH);

        assertThat(json.encode(click))
                .asString(UTF_8)
                .isEqualTo("{\"user\":\"ada\",\"count\":3,\"at\":\"1970-01-01T00:00:00Z\"}");
        assertThat(json.decode(json.encode(click))).isEqualTo(click);
        assertThat(json.decode("{\"count\":1,\"extra\":2}".getBytes(UTF_8))).isEqualTo(new Click(null, 1, null));
        assertThat(codec("", new TypeToken<Map<String, List<Long>>>() {}.type()).decode("{\"a\":[1]}".getBytes(UTF_8)))
                .isEqualTo(Map.of("a", List.of(1L)));
    }

    @Test
    void untypedJsonKeepsEveryDigit() {
        Codec json = codec("format = json", Object.class);
        String text = "{\"price\":12345678901234567.89}";

        assertThat(json.encode(json.decode(text.getBytes(UTF_8))))
                .asString(UTF_8)
                .isEqualTo(text);
    }

    @Test
    void jsonBindsPrivateFields() {
        Codec json = codec("", Plain.class);

        assertThat(json.encode(json.decode("{\"count\":5}".getBytes(UTF_8))))
                .asString(UTF_8)
                .isEqualTo("{\"count\":5}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"count": 1.5}        | field 'count'
            {"count": null}       | field 'count'
            {"count": "many"}     | field 'count'
            {"count": 1} {}       | Trailing token
            {"count": 1           | end-of-input
            """)
    void jsonRefusesWhatItWouldHaveToGuess(String text, String cause) {
        assertThatThrownBy(() -> codec("", Click.class).decode(text.getBytes(UTF_8)))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"'',500", "max-json-depth = 3,3", "max-json-depth = 1000,1000"})
    void jsonMayBeAsDeepAsItsLimitButNoDeeper(String setting, int depth) {
        for (Type type : List.of(Object.class, Nest.class)) {
            Codec json = codec("format = json\n" + setting, type);
            String deepest = "{\"in\":".repeat(depth) + "null" + "}".repeat(depth);

            assertThat(json.encode(json.decode(deepest.getBytes(UTF_8))))
                    .asString(UTF_8)
                    .isEqualTo(deepest);
            assertThatThrownBy(() -> json.decode(("{\"in\":" + deepest + "}").getBytes(UTF_8)))
                    .hasMessageContainingAll(depth + " levels", "'in.max-json-depth'")
                    .hasMessageNotContaining("in.in");
        }
    }

    @Test
    void jsonMayHaveAsManyTokensAsItsLimitButNoMore() {
        Codec json = codec("format = json, max-json-tokens = 4", Object.class);

        assertThat(json.decode("[10, 20]".getBytes(UTF_8))).isEqualTo(List.of(10, 20));
        assertThatThrownBy(() -> json.decode("[1,2,3]".getBytes(UTF_8))).hasMessageContaining("'in.max-json-tokens'");
    }

    @Test
    void aJsonStringIsLimitedOnlyByItsRecord() {
        byte[] text = ('"' + "x".repeat(20_000_001) + '"').getBytes(UTF_8);

        assertThat(((String) codec("format = json", String.class).decode(text)).length())
                .isEqualTo(20_000_001);
    }

    @Test
    void aFieldsOwnDeserializerMayReadItsPartAsATree() {
        assertThat(codec("", Basket.class).decode("{\"size\":[7,8],\"id\":1}".getBytes(UTF_8)))
                .isEqualTo(new Basket(2, 1));
    }

    private static Codec codec(String block, Type type) {
        Settings settings =
                Settings.of(ConfigFactory.parseString(block).atKey("in")).block("in");
        return new ConnectorBlock(settings, Object.class, type).valueCodec();
    }

    static final class Plain {
        private int count;
    }

    record Basket(@JsonDeserialize(using = Size.class) int size, int id) {}

    static final class Size extends JsonDeserializer<Integer> {
        @Override
        public Integer deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return parser.readValueAsTree().size();
        }
    }

    record Nest(Nest in) {}

    record Click(String user, int count, Instant at) {}
}
