package io.spaf.runtime.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.DeadLetter;
import io.spaf.api.DeadLetter.Step;
import io.spaf.api.Header;
import io.spaf.api.Headers;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.format.JsonFormat;
import io.spaf.spi.Format;
import java.io.IOException;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.WithNull;
import org.junit.jupiter.api.Test;

class LettersTest {
    private static final Format.Converter JSON = new JsonFormat().forType(DeadLetter.class);

    /** As release 0.1 writes it. Later releases must go on reading this. */
    private static final String VERSION_1 = """
            {"version":1,"time":"1970-01-01T00:00:01Z","node":"In","step":"DECODING","position":"'In' at line 7",\
            "error":"garbled","attempts":1,"key":"/w==","keyFormat":"BASE64","value":"{é","valueFormat":"TEXT",\
            "timestamp":5,"headers":[{"name":"trace","value":"t","format":"TEXT"}]}""";

    @Property(tries = 300, seed = "6")
    void undecodableBytesComeBackAsTheyWere(
            @ForAll @WithNull byte[] key, @ForAll String text, @ForAll @WithNull byte[] header) throws IOException {
        byte[] value = text.getBytes(UTF_8);
        Headers headers = Headers.NONE.plus(new Header("h", header));

        DeadLetter read = (DeadLetter) JSON.decode(JSON.encode(letterOf(key, value, headers)));

        assertThat(read.keyBytes()).isEqualTo(key);
        assertThat(read.valueBytes()).isEqualTo(value);
        assertThat(read.headers()).map(DeadLetter.Field::toHeader).isEqualTo(headers.all());
    }

    @Test
    void theStoredFormatIsVersionOne() throws IOException {
        DeadLetter letter = letterOf(new byte[] {-1}, "{é".getBytes(UTF_8), Headers.NONE.with("trace", "t"));

        assertThat(new String(JSON.encode(letter), UTF_8)).isEqualTo(VERSION_1);
        assertThat(JSON.decode(VERSION_1.getBytes(UTF_8))).isEqualTo(letter);
    }

    @Test
    void aLetterOfALaterVersionIsRefused() {
        assertThatThrownBy(() -> JSON.decode(
                        VERSION_1.replace("\"version\":1", "\"version\":2").getBytes(UTF_8)))
                .hasMessageContaining("format version 2");
    }

    private static DeadLetter letterOf(byte[] key, byte[] value, Headers headers) throws IOException {
        Envelope record = new Envelope(key, value, 5, headers, "'In' at line", 7, Envelope.DAWN);
        return Letters.of(record, "In", Step.DECODING, "garbled", 1, Instant.ofEpochSecond(1));
    }
}
