package io.spaf.api;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Names a generic type where a {@code Class} cannot: {@code new TypeToken<Map<String, String>>() {}}. */
public class TypeToken<T extends @Nullable Object> {
    private final Type type;

    protected TypeToken() {
        if (!(getClass().getGenericSuperclass() instanceof ParameterizedType token)) {
            throw new IllegalArgumentException("A TypeToken needs a type argument: new TypeToken<List<String>>() {}");
        }
        type = token.getActualTypeArguments()[0];
    }

    private TypeToken(Class<T> type) {
        this.type = type;
    }

    public static <T> TypeToken<T> of(Class<T> type) {
        return new TypeToken<>(type);
    }

    public final Type type() {
        return type;
    }
}
