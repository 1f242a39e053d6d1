package io.spaf.connectors.kafka;

import io.spaf.api.ConfigurationException;
import io.spaf.spi.KafkaSecurity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Catches a port for TLS that is taken for a plain one. Kafka's client would read the broker's alert as the size of an
 * answer, ask the heap for 350 MB, and then time out.
 */
final class TlsPort {
    private static final Logger LOG = LoggerFactory.getLogger(TlsPort.class);
    private static final byte[] API_VERSIONS_REQUEST = {0, 0, 0, 10, 0, 18, 0, 0, 0, 0, 0, 0, -1, -1};
    private static final int TLS_ALERT = 21;
    private static final int PATIENCE_MILLIS = 1_500;

    private TlsPort() {}

    /** Greets the first server, and leaves every other fault for the client to report. */
    @SuppressWarnings("AddressSelection") // Any of its addresses will tell.
    static void refuseIfMistaken(ClientSettings client) {
        if (client.property(KafkaSecurity.PROTOCOL, "").matches("(?i).*SSL")) {
            return;
        }
        String server = client.servers().split(",", -1)[0];
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(Utils.getHost(server), Utils.getPort(server)), PATIENCE_MILLIS);
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.getOutputStream().write(API_VERSIONS_REQUEST);
            if (socket.getInputStream().read() == TLS_ALERT) {
                throw new ConfigurationException(client + " answers in TLS. Set 'tls = true', or give 'tls.ca'.");
            }
        } catch (IOException | IllegalArgumentException e) {
            LOG.debug("{} did not answer a greeting.", client, e);
        }
    }
}
