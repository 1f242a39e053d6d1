package io.spaf.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigResolveOptions;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What an application's {@code ConfigFactory.load()} will see.
 *
 * @param file the file that takes the place of an {@code application.conf} among its classes
 */
record AppConfig(Optional<Path> file, Config settings) {

    /** Takes the given file, or else what comes with the classes, or else the first that the folders hold. */
    static AppConfig find(Optional<Path> given, Path classes, List<Path> folders) throws IOException {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
            ConfigParseOptions options = ConfigParseOptions.defaults().setClassLoader(loader);
            Config bundled = given.isPresent() ? ConfigFactory.empty() : ConfigFactory.defaultApplication(options);
            Optional<Path> file = given.or(() -> bundled.isEmpty() ? firstIn(folders) : Optional.empty());
            Config own = file.map(path -> parse(path, options)).orElse(bundled);
            // The application may fill in substitutions that cannot be resolved here.
            ConfigResolveOptions lenient = ConfigResolveOptions.defaults().setAllowUnresolved(true);
            return new AppConfig(file, ConfigFactory.load(loader, own, lenient));
        }
    }

    Engine engine() {
        return Settings.of(settings.withOnlyPath(Launch.ENGINE))
                .block("context")
                .choice("engine", Engine.DEFAULT);
    }

    private static Optional<Path> firstIn(List<Path> folders) {
        return folders.stream()
                .map(folder -> folder.resolve("application.conf"))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static Config parse(Path file, ConfigParseOptions options) {
        UserFiles.require(file, "configuration file");
        // The parser would quietly garble what is not UTF-8.
        UserFiles.text(file);
        return ConfigFactory.parseFile(file.toAbsolutePath().toFile(), options);
    }
}
