package io.spaf.conformance.broker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs in Qpid's JVM. */
final class QpidMain {
    private QpidMain() {}

    /** The arguments are the file of settings, and the file to make once the broker is ready. */
    public static void main(String[] args) throws ReflectiveOperationException, IOException, InterruptedException {
        ChildJvm.endWithParent();
        Path settings = Path.of(args[0]);
        System.setProperty("qpid.work_dir", settings.resolveSibling("qpid").toString());
        Map<String, Object> attributes = Map.of(
                "type",
                "Memory",
                "initialConfigurationLocation",
                settings.toUri().toString());
        Class<?> launcher = Class.forName("org.apache.qpid.server.SystemLauncher");
        launcher.getMethod("startup", Map.class)
                .invoke(launcher.getConstructor().newInstance(), attributes);
        Files.createFile(Path.of(args[1]));
        Thread.currentThread().join();
    }
}
