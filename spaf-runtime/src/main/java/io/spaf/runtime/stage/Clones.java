package io.spaf.runtime.stage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** Gives each instance its own processor or functions, whether or not its engine has made a copy on the way. */
final class Clones {
    private Clones() {}

    /** A copy by serialisation, made of the very same classes whichever loaders those came from. */
    @SuppressWarnings("unchecked") // It is of the original's class.
    static <T extends Serializable> T forNode(String node, T original) {
        return (T) Failures.call(node, "being copied", () -> of(original));
    }

    private static Object of(Serializable original) throws IOException, ClassNotFoundException {
        Map<String, Class<?>> classes = new HashMap<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            @Override
            protected void annotateClass(Class<?> type) {
                classes.put(type.getName(), type);
            }
        }) {
            out.writeObject(original);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
                Class<?> type = classes.get(description.getName());
                return type == null ? super.resolveClass(description) : type;
            }
        }) {
            return in.readObject();
        }
    }
}
