package io.spaf.storm;

import io.spaf.runtime.stage.Failures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.storm.shade.org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.storm.utils.Utils;

/**
 * Users' objects on their way to a task, kept as bytes. Storm would look for their classes beside its own only, and end
 * the JVM if it could not read one.
 */
final class Parcel<T extends Serializable> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Class<T> type;
    private final byte[] bytes;

    Parcel(Class<T> type, T content) {
        this.type = type;
        this.bytes = Utils.javaSerialize(content);
    }

    T open() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try (ObjectInputStream in = new ClassLoaderObjectInputStream(loader, new ByteArrayInputStream(bytes))) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw Failures.explain(e);
        }
    }
}
