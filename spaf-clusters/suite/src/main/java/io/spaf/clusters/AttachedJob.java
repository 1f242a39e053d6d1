package io.spaf.clusters;

import io.spaf.conformance.broker.ChildProcess;
import java.nio.file.Path;

/** A job whose submitting command runs for as long as it does, and stops it on SIGTERM. */
public record AttachedJob(ChildProcess command) implements ClusterJob {
    /** Runs the command in a folder, where its output goes to {@code submit.log}. */
    public static AttachedJob start(ProcessBuilder command, Path folder) {
        return new AttachedJob(ChildProcess.start(
                "The submission", command.directory(folder.toFile()), folder.resolve("submit.log"), () -> true));
    }

    @Override
    public boolean running() {
        return command.process().isAlive();
    }

    @Override
    public boolean succeeded() {
        return !running() && command.process().exitValue() == 0;
    }

    @Override
    public String output() {
        return command.output();
    }

    @Override
    public void close() {
        command.stop();
    }
}
