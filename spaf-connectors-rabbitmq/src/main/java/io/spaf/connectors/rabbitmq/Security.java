package io.spaf.connectors.rabbitmq;

import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultSaslConfig;
import com.rabbitmq.client.PemReader;
import com.rabbitmq.client.SocketConfigurator;
import com.rabbitmq.client.SocketConfigurators;
import io.spaf.api.ConfigurationException;
import io.spaf.spi.Login;
import io.spaf.spi.Settings;
import io.spaf.spi.Tls;
import java.io.IOException;
import java.io.Serializable;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Who a connection says it is, and how it is encrypted.
 *
 * @param login null to be known by the client certificate
 * @param tls null for plain text
 */
record Security(@Nullable Login login, @Nullable Tls tls) implements Serializable {
    private static final Login GUEST = new Login(ConnectionFactory.DEFAULT_USER, ConnectionFactory.DEFAULT_PASS);
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[?::1]?");

    /** @param address holds what the {@code uri} has said, if there is one */
    static Security of(Settings settings, ConnectionFactory address, Optional<Tls> asked) {
        if (asked.isPresent() && settings.has("uri") && !address.isSSL()) {
            throw settings.invalid("uri", "must begin with amqps, since 'tls' is set.");
        }
        Tls tls = asked.orElse(address.isSSL() ? Tls.USUAL : null);
        Login login =
                Login.of(settings, address.getUsername(), address.getPassword()).orElse(null);
        if (login != null || (tls != null && tls.client() != null)) {
            return new Security(login, tls);
        }
        if (!LOOPBACK.matcher(address.getHost()).matches()) {
            throw settings.invalid(
                    "username",
                    "is missing. RabbitMQ at " + address.getHost() + " needs 'username' and 'password', or a"
                            + " 'tls.certificate'. Only for a broker on this machine is guest the default.");
        }
        return new Security(GUEST, tls);
    }

    void applyTo(ConnectionFactory factory) {
        if (login == null) {
            factory.setSaslConfig(DefaultSaslConfig.EXTERNAL);
        } else {
            factory.setUsername(login.username());
            factory.setPassword(login.password());
        }
        if (tls != null) {
            factory.setSocketFactory(context(tls).getSocketFactory());
            SocketConfigurator usual = SocketConfigurators.defaultConfigurator();
            factory.setSocketConfigurator(
                    tls.verifyHostName() ? usual.andThen(SocketConfigurators.enableHostnameVerification()) : usual);
        }
    }

    private static SSLContext context(Tls tls) {
        try {
            if (tls.client() == null && tls.authorities() == null) {
                return SSLContext.getDefault();
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    tls.client() == null ? null : keys(tls.client()),
                    tls.authorities() == null ? null : trust(tls.authorities()),
                    null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new ConfigurationException("cannot be reached with the certificates or the key in 'tls': " + e, e);
        }
    }

    private static KeyManager[] keys(Tls.Identity client) throws GeneralSecurityException, IOException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(PemReader.loadKeyStore(client.certificates(), client.key(), Optional.empty()), new char[0]);
        return keys.getKeyManagers();
    }

    private static TrustManager[] trust(String authorities) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (X509Certificate certificate : PemReader.readCertificateChain(authorities)) {
            store.setCertificateEntry(String.valueOf(store.size()), certificate);
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        return trust.getTrustManagers();
    }
}
