package io.spaf.connectors.file;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A CSV row, in the order of its columns. A look-up that finds no column of exactly that name takes one that differs
 * only in case. Applications see it as a {@code Map<String, String>}; it is public so that it can be serialised.
 */
public final class CsvRow extends LinkedHashMap<String, String> {
    private static final long serialVersionUID = 1L;

    @Override
    public @Nullable String get(@Nullable Object column) {
        String cell = super.get(column);
        return cell != null ? cell : super.get(spelling(column));
    }

    @Override
    public @Nullable String getOrDefault(@Nullable Object column, @Nullable String fallback) {
        return super.getOrDefault(spelling(column), fallback);
    }

    @Override
    public boolean containsKey(@Nullable Object column) {
        return super.containsKey(spelling(column));
    }

    private @Nullable Object spelling(@Nullable Object column) {
        if (column instanceof String wanted && !super.containsKey(wanted)) {
            for (String name : keySet()) {
                if (wanted.equalsIgnoreCase(name)) {
                    return name;
                }
            }
        }
        return column;
    }
}
