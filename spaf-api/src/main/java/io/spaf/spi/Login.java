package io.spaf.spi;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** The keys {@code username} and {@code password} of a connector's block. */
public record Login(String username, String password) implements Serializable {
    public static final List<String> KEYS = List.of("username", "password");

    /** Empty if the block has neither key. Half a login is refused, and so is one from a variable that is not set. */
    public static Optional<Login> of(Settings block) {
        return of(block, "", "");
    }

    /** As {@link #of(Settings)}, with what another key has said of each part, which is empty if it said nothing. */
    public static Optional<Login> of(Settings block, String username, String password) {
        KEYS.forEach(block::refuseUnsetVariable);
        if (KEYS.stream().noneMatch(block::has) && username.isEmpty() && password.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Login(part(block, "username", username), part(block, "password", password)));
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return username;
    }

    private static String part(Settings block, String key, String fallback) {
        String part = block.string(key, fallback);
        if (part.isEmpty()) {
            throw block.invalid(key, "is missing or empty. A login needs both a username and a password.");
        }
        return part;
    }
}
