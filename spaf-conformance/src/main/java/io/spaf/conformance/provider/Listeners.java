package io.spaf.conformance.provider;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads from Linux's {@code /proc} where a process listens. */
final class Listeners {
    private static final String LISTENING = "0A";

    private Listeners() {}

    /** The addresses of the process's listening TCP sockets. Empty on other systems. */
    static List<InetAddress> of(long pid) throws IOException {
        Path process = Path.of("/proc", String.valueOf(pid));
        List<InetAddress> addresses = new ArrayList<>();
        for (Path table : List.of(process.resolve("net/tcp"), process.resolve("net/tcp6"))) {
            if (Files.exists(table)) {
                Set<String> own = openFiles(process);
                for (String row : Files.readAllLines(table)) {
                    String[] columns = row.strip().split("\\s+", -1);
                    if (columns[3].equals(LISTENING) && own.contains("socket:[" + columns[9] + "]")) {
                        addresses.add(address(columns[1].substring(0, columns[1].indexOf(':'))));
                    }
                }
            }
        }
        return addresses;
    }

    private static Set<String> openFiles(Path process) throws IOException {
        Set<String> targets = new HashSet<>();
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    targets.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    targets.add("closed");
                }
            }
        }
        return targets;
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    private static InetAddress address(String hex) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
        for (int i = 0; i < hex.length(); i += 8) {
            bytes.putInt(Integer.parseUnsignedInt(hex, i, i + 8, 16));
        }
        return InetAddress.getByAddress(bytes.array());
    }
}
