package io.spaf.cli;

import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** An application that the user has built. */
record JarApp(Path file) implements App {
    @Override
    public Classes classes() {
        try (JarFile jar = new JarFile(file.toFile())) {
            return new Classes(
                    file,
                    Optional.ofNullable(jar.getManifest())
                            .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
                            .map(String::strip));
        } catch (IOException e) {
            throw new ConfigurationException(file + " cannot be read as a jar: " + e.getMessage(), e);
        }
    }

    @Override
    public List<Path> configFolders() {
        return List.of(Path.of(""));
    }
}
