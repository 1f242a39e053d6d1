package io.spaf.connectors.rabbitmq;

import static io.spaf.connectors.rabbitmq.Shared.BROKER;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A way to the shared broker, on loopback, that a test can cut. */
final class Cable implements Closeable {
    private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getByName(BROKER.host()));
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile boolean swallowing;

    Cable() throws IOException {
        Link.daemon(this::accept, "cable").start();
    }

    /** The line of settings that leads through this cable. */
    String port() {
        return "port = " + entrance.getLocalPort();
    }

    /** Loses what clients send, until the next cut. */
    void swallow() {
        swallowing = true;
    }

    /** Ends the connections that are open, with no goodbye. New ones work. */
    void cut() throws IOException {
        List<Socket> open = List.copyOf(sockets);
        swallowing = false;
        for (Socket socket : open) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        cut();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = entrance.accept();
                Socket broker = new Socket(BROKER.host(), BROKER.port());
                sockets.addAll(List.of(client, broker));
                Link.daemon(() -> carry(client, broker, true), "cable-up").start();
                Link.daemon(() -> carry(broker, client, false), "cable-down").start();
            }
        } catch (IOException closed) {
            swallowing = false;
        }
    }

    /** Once it has lost a byte it loses all that follow, as a dead network does. */
    private void carry(Socket from, Socket to, boolean upwards) {
        byte[] buffer = new byte[1 << 16];
        boolean dead = false;
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                dead |= upwards && swallowing;
                to.getOutputStream().write(buffer, 0, dead ? 0 : count);
            }
        } catch (IOException cut) {
            sockets.remove(from);
        }
    }
}
