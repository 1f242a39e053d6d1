package io.spaf.checks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checkout's files. */
final class Project {
    static final Path ROOT = Path.of(System.getProperty("spaf.root"));

    private Project() {}

    static String read(Path file) {
        try {
            return Files.readString(ROOT.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Path> filesUnder(String folder, String ending) {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .map(ROOT::relativize)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first group of each match in a file. */
    static List<String> find(Path file, String regex) {
        return Pattern.compile(regex, Pattern.DOTALL | Pattern.MULTILINE)
                .matcher(read(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** The fenced code blocks of one language in a page. */
    static List<String> blocks(Path page, String language) {
        return find(page, "^```" + language + "\n(.*?)^```");
    }
}
