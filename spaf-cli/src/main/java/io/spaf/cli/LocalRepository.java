package io.spaf.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.spaf.api.ConfigurationException;
import io.spaf.cli.launch.WorkFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder in which Maven keeps the artifacts that it has. */
record LocalRepository(Path folder) {
    private static final Pattern ANNOUNCEMENT = Pattern.compile("Using local repository at (.+)");

    /** Without Maven on the PATH, this is the usual place, where the one inside an IDE will look. */
    static LocalRepository ofUser() {
        return new LocalRepository(
                askMaven().orElseGet(() -> Path.of(System.getProperty("user.home"), ".m2", "repository")));
    }

    /** Settings and variables can move it. With no project Maven fails, but says this first, and needs no plugin. */
    private static Optional<Path> askMaven() {
        ProcessBuilder maven = new ProcessBuilder("mvn", "--batch-mode", "--offline", "-X", "validate")
                .directory(WorkFolder.path().toFile())
                .redirectErrorStream(true);
        try (InputStream log = maven.start().getInputStream()) {
            return ANNOUNCEMENT
                    .matcher(new String(log.readAllBytes(), Charset.defaultCharset()))
                    .results()
                    .map(found -> Path.of(found.group(1)))
                    .findFirst();
        } catch (IOException noMaven) {
            return Optional.empty();
        }
    }

    /** Copies the jars and poms of another repository that this one lacks or has in another build. Says if there were any. */
    boolean install(Path from) {
        try (Stream<Path> files = Files.walk(from)) {
            List<Path> artifacts = files.filter(file -> file.toString().matches(".*\\.(jar|pom)"))
                    .toList();
            boolean changed = false;
            for (Path artifact : artifacts) {
                changed |= update(artifact, folder.resolve(from.relativize(artifact)));
            }
            return changed;
        } catch (IOException e) {
            throw new ConfigurationException(
                    "SPAF cannot be installed in " + folder + ": " + e + ". Mend that, and run 'spaf install'.", e);
        }
    }

    /** A build that is running meanwhile never sees half a jar. */
    private static boolean update(Path artifact, Path copy) throws IOException {
        if (Files.exists(copy) && Files.mismatch(artifact, copy) < 0) {
            return false;
        }
        Files.createDirectories(copy.resolveSibling(""));
        Path draft = copy.resolveSibling(ProcessHandle.current().pid() + ".part");
        Files.write(draft, Files.readAllBytes(artifact));
        Files.move(draft, copy, ATOMIC_MOVE);
        return true;
    }
}
