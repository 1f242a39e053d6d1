package io.spaf.clusters;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JVMs of a cluster. None outlives an orderly exit of this one. */
public final class Jvms {
    /** For every JVM, also those that an engine starts. They live briefly and share few cores. */
    public static final List<String> OPTIONS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> killTree(ProcessHandle.current()), "cluster-end"));
    }

    private Jvms() {}

    /** @param arguments options, then the main class, then its arguments */
    public static ProcessBuilder java(String classpath, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OPTIONS);
        command.addAll(List.of("-Djava.awt.headless=true", "-cp", classpath));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    /** Sends SIGKILL to a process, unless it is this one, and to all that it has started. */
    public static void killTree(ProcessHandle root) {
        List<ProcessHandle> descendants = root.descendants().toList();
        if (!root.equals(ProcessHandle.current())) {
            root.destroyForcibly();
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    /** Sends SIGKILL to one process. It must be one that this JVM has started, directly or not. */
    static void kill(long pid) {
        ProcessHandle worker = ProcessHandle.current()
                .descendants()
                .filter(process -> process.pid() == pid)
                .findAny()
                .orElseThrow(() -> new AssertionError("Process " + pid + " is no part of this test's cluster."));
        worker.destroyForcibly();
        worker.onExit().join();
    }
}
