package io.spaf.api;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;

/** Finds out at build time whether a node can be sent to a worker. */
final class Serialisability {
    private Serialisability() {}

    static void check(Node node) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(node);
        } catch (NotSerializableException e) {
            throw new TopologyException(
                    "Node '" + node.name() + "' cannot be serialised, because it holds a " + e.getMessage()
                            + ". Keep that in a transient field and create it in init(). If it is the class around"
                            + " the processor, copy the fields that a lambda uses to local variables, or make the"
                            + " inner class static.",
                    e);
        } catch (IOException e) {
            throw new TopologyException("Node '" + node.name() + "' cannot be serialised: " + e, e);
        }
    }
}
