package io.spaf.connectors.file;

import com.typesafe.config.Config;
import io.spaf.spi.Settings;
import java.io.Serializable;

/** The most bytes that one record may have, and the full key of the setting that says so. */
record SizeLimit(int bytes, String setting) implements Serializable {
    private static final int HIGHEST = 1 << 30;

    static SizeLimit of(Settings settings, String key, int fallbackMebibytes) {
        long bytes = settings.find(key, Config::getBytes).orElse((long) fallbackMebibytes << 20);
        if (bytes < 1 || bytes > HIGHEST) {
            throw settings.invalid(key, "must be between 1 byte and 1GiB.");
        }
        return new SizeLimit((int) bytes, settings.pathOf(key));
    }

    @Override
    public String toString() {
        return "the " + bytes + " bytes that '" + setting + "' allows";
    }
}
