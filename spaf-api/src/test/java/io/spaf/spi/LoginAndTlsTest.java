package io.spaf.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginAndTlsTest {
    private static final String PEMS = """
            certificate = "-----BEGIN CERTIFICATE-----"
            key = "-----BEGIN PRIVATE KEY----- hunter2"
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            { type = t, username = ${?NO_USER}, password = ${?NO_PASS} }        | username        | NO_USER
            { type = t, username = ada, password = ${?NO_PASS} }                | password        | NO_PASS
            ${login} { type = t }                                               | username        | NO_NAME
            { type = t, tls = ${?NO_TLS} }                                      | tls             | NO_TLS
            { type = t, tls { certificate = ${?NO_CERT}, key = ${?NO_KEY} } }   | tls.certificate | NO_CERT
            { type = t, username = ada }                                        | password        | missing or empty
            { type = t, username = "", password = hunter2 }                     | username        | missing or empty
            { type = t, username = ada, password = [hunter2] }                  | password        | LIST
            { type = t, tls = hunter2 }                                         | tls             | BOOLEAN
            { type = t, tls.cert = a }                                          | tls.cert        | 'certificate'
            { type = t, tls.certificate = ${certificate} }                      | tls.key         | missing
            { type = t, tls.key = ${key} }                                      | tls.certificate | missing
            { type = t, tls.key = hunter2 }                                     | tls.key         | NoSuchFile
            { type = t, tls.ca = ${key} }                                       | tls.ca          | no certificate
            { type = t, tls.key = "-----BEGIN RSA PRIVATE KEY----- hunter2" }   | tls.key         | openssl pkey
            """)
    void aMistakeIsNamedAndNoSecretIsQuoted(String block, String key, String problem) throws IOException {
        Settings source = source(block);
        assertThatThrownBy(() -> {
                    Login.of(source);
                    Tls.of(source);
                })
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("source." + key, problem)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aValueBeforeTheVariableMakesItOptional() throws IOException {
        Settings source = source("""
                { username = null, username = ${?NO_USER}, tls = false, tls = ${?NO_TLS} }""");
        assertThat(Login.of(source)).isEmpty();
        assertThat(Tls.of(source)).isEmpty();
    }

    @Test
    void anEmptyBlockTurnsTlsOnWithEveryCheck() throws IOException {
        assertThat(Tls.of(source("{ tls {} }"))).contains(new Tls(null, null, true));
    }

    @Test
    void neitherShowsItsSecrets() throws IOException {
        Settings source = source("""
                { username = ada, password = hunter2, tls { certificate = ${certificate}, key = ${key} } }""");
        Tls tls = Tls.of(source).orElseThrow();
        assertThat(Login.of(source) + " " + tls + tls.client()).contains("ada").doesNotContain("hunter2");
    }

    private Settings source(String block) throws IOException {
        Path file = Files.writeString(
                folder.resolve("app.conf"), PEMS + "login.username = ${?NO_NAME}\na.list += 1\nsource = " + block);
        return Settings.of(ConfigFactory.load(ConfigFactory.parseFile(file.toFile())))
                .block("source");
    }
}
