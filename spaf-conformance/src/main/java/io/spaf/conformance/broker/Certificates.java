package io.spaf.conformance.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.api.SpafException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * PEM files for tests of TLS, made by the installed OpenSSL and deleted when the JVM ends. Each {@code NAME.pem} has its
 * key in {@code NAME.key}.
 *
 * <ul>
 *   <li>{@code ca} signs {@code broker} and {@code client}, and {@code other-ca} signs nothing.
 *   <li>{@code broker} is for 127.0.0.1, and not for {@code localhost}.
 *   <li>{@code client} is for {@link #USER}. Its key is also in {@code locked.key}, under {@link #KEY_PASSWORD}, and in
 *       {@code traditional.key}, in OpenSSL's older layout.
 * </ul>
 */
public final class Certificates {
    public static final String USER = "job";
    public static final String KEY_PASSWORD = "open-sesame";

    private static final DataFolder FOLDER = DataFolder.temporary("certificates");
    private static final String NEW = "req -x509 -days 2 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256";
    private static final String SIGNED = " -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE";

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(FOLDER::close, "certificates-end"));
        make("ca", "ca", "");
        make("other-ca", "other-ca", "");
        make("broker", "broker", SIGNED + " -addext subjectAltName=IP:" + Ports.LOOPBACK + ",DNS:broker.test");
        make("client", USER, SIGNED);
        openssl("pkcs8 -topk8 -in client.key -out locked.key -passout pass:" + KEY_PASSWORD);
        openssl("pkey -traditional -in client.key -out traditional.key");
    }

    private Certificates() {}

    /** The absolute path of a file such as {@code ca.pem}. */
    public static String path(String file) {
        return FOLDER.resolve(file).toString();
    }

    public static String text(String file) {
        try {
            return Files.readString(Path.of(path(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void make(String file, String name, String options) {
        openssl(NEW + " -subj /CN=" + name + " -out " + file + ".pem -keyout " + file + ".key" + options);
    }

    private static void openssl(String arguments) {
        List<String> command = new ArrayList<>(List.of("openssl"));
        command.addAll(List.of(arguments.split(" ", -1)));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(FOLDER.path().toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(output);
            }
        } catch (IOException e) {
            throw new SpafException("Cannot make certificates, which needs OpenSSL 3 on the PATH: " + e, e);
        }
    }
}
