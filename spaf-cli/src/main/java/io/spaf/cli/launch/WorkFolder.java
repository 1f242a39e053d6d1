package io.spaf.cli.launch;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** The temporary folder that {@code bin/spaf} makes for one command. The command's last JVM deletes it. */
public final class WorkFolder {
    /** The system property that gives its path. */
    public static final String PROPERTY = "spaf.work";

    private volatile Runnable release = () -> {};

    private WorkFolder() {}

    public static Path path() {
        return Path.of(System.getProperty(PROPERTY));
    }

    /** Makes the folder this JVM's to delete. */
    public static WorkFolder deletedAtExit() {
        WorkFolder folder = new WorkFolder();
        File root = path().toFile();
        Runnable cleanUp = () -> {
            folder.release.run();
            delete(root);
        };
        Runtime.getRuntime().addShutdownHook(new Thread(cleanUp, "spaf-clean-up"));
        return folder;
    }

    /** Names what must stop writing to the folder first. */
    public void beforeDeleting(Runnable release) {
        this.release = release;
    }

    /** What cannot be deleted is left to the system, as in any temporary folder. */
    private static void delete(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        for (File child : children == null ? new File[0] : children) {
            delete(child);
        }
        file.delete();
    }
}
