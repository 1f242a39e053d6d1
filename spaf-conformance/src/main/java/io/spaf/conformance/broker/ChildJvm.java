package io.spaf.conformance.broker;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Both ends of running a server on a classpath of its own: the command that starts it, and its tie to the parent. The
 * child loads this class too, so it uses only the JDK.
 */
final class ChildJvm {
    /** Whether the JIT's optimising compiler is worth its time. It is not in a test. */
    enum Tuning {
        QUICK_START,
        HEAVY_LOAD
    }

    private ChildJvm() {}

    /**
     * @param lib a folder of jars under the one that the system property {@code spaf.lib} names
     * @param main a class of this module that uses only the JDK and those jars
     */
    static ProcessBuilder command(String lib, Class<?> main, String... arguments) {
        return command(Tuning.QUICK_START, lib, main, arguments);
    }

    static ProcessBuilder command(Tuning tuning, String lib, Class<?> main, String... arguments) {
        Path jars = jars(lib);
        Path thisModule = Path.of(URI.create(
                main.getProtectionDomain().getCodeSource().getLocation().toString()));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + (tuning == Tuning.QUICK_START ? 1 : 4),
                "-XX:+ExitOnOutOfMemoryError",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                jars + File.separator + "*" + File.pathSeparator + thisModule,
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** The folder of jars of that name. */
    static Path jars(String lib) {
        Path jars = Path.of(System.getProperty("spaf.lib", "target/lib"), lib).toAbsolutePath();
        if (!Files.isDirectory(jars)) {
            throw new IllegalStateException("There is no folder " + jars + ". Build the module spaf-libs/" + lib
                    + ", and set the system property spaf.lib to the target/lib folder of that build.");
        }
        return jars;
    }

    /** Called in the child. Its input ends when the parent does, even one that is killed, and then it halts. */
    static void endWithParent() {
        Thread watch = new Thread(ChildJvm::haltAtEndOfInput, "parent-watch");
        watch.setDaemon(true);
        watch.start();
    }

    private static void haltAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("Lost the parent process: " + e);
        }
        Runtime.getRuntime().halt(1);
    }
}
