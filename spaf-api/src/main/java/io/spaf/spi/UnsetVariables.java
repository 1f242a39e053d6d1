package io.spaf.spi;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigResolver;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.net.URL;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out why a key is missing. {@code key = ${?NAME}} leaves no trace when the variable is not set, so the files of
 * the keys beside it are read again, with a mark in place of each such variable.
 */
final class UnsetVariables implements ConfigResolver {
    private static final Pattern MARK = Pattern.compile("(?<=<unset )\\w+(?=>)");

    private UnsetVariables() {}

    /** The variable that would have given the full key {@code path}, which belongs in that block. */
    static Optional<String> behind(Config block, String path) {
        return Stream.concat(Stream.of(block.root()), block.root().values().stream())
                .map(value -> value.origin().url())
                .filter(Objects::nonNull)
                .flatMap(file -> behind(file, path).stream())
                .findFirst();
    }

    private static Optional<String> behind(URL file, String path) {
        try {
            String marked = ConfigFactory.parseURL(file)
                    .resolve(ConfigResolveOptions.defaults()
                            .setAllowUnresolved(true)
                            .appendResolver(new UnsetVariables()))
                    .getString(path);
            return MARK.matcher(marked).results().map(MatchResult::group).findFirst();
        } catch (ConfigException notWrittenThere) {
            return Optional.empty();
        }
    }

    /** A path with dots is another key, which may stand for a list or a block. */
    @Override
    public @Nullable ConfigValue lookup(String path) {
        return path.matches("\\w+") ? ConfigValueFactory.fromAnyRef("<unset " + path + ">") : null;
    }

    @Override
    public ConfigResolver withFallback(ConfigResolver fallback) {
        return this;
    }
}
