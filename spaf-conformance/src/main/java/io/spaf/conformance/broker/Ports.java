package io.spaf.conformance.broker;

import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** TCP ports on loopback. */
@SuppressWarnings("AddressSelection") // The address is a literal.
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    // Below the range that systems give to outgoing connections, one of which could take a restarting broker's port.
    private static final int FIRST = 12_000;
    private static final int LAST = 32_000;
    private static final int TRIES = 1_000;
    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A port that nothing listens on, and that no earlier call returned. */
    public static int free() {
        return ThreadLocalRandom.current()
                .ints(TRIES, FIRST, LAST)
                .filter(port -> GIVEN.add(port) && isFree(port))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No port on " + LOOPBACK + " can be listened on."));
    }

    /** A port that the user has chosen. */
    static int requireFree(int port) {
        if (port < 1 || port > 65_535 || !isFree(port)) {
            throw new ConfigurationException("Cannot listen on " + LOOPBACK + ":" + port + ". Choose a free port.");
        }
        return port;
    }

    static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(LOOPBACK, port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    public static boolean answers(int port) {
        try (Socket socket = new Socket(LOOPBACK, port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
