package io.spaf.cli.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;

/** The temporary folder that {@code bin/spaf} makes for one command. The command's last JVM deletes it. */
public final class WorkFolder {
    /** The system property that gives its path. */
    public static final String PROPERTY = "spaf.work";

    private WorkFolder() {}

    public static Path path() {
        return Path.of(System.getProperty(PROPERTY));
    }

    /** Has what it now holds deleted after the shutdown hooks, which may still load classes from it. */
    public static void deleteAtExit() {
        deleteAtExit(path().toFile());
    }

    private static void deleteAtExit(File file) {
        file.deleteOnExit();
        for (File child : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
            deleteAtExit(child);
        }
    }
}
