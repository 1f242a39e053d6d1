package io.spaf.conformance.broker;

import java.io.PrintStream;

/** Runs in the broker's JVM. It formats the storage and starts Kafka there, which saves starting a second JVM. */
final class KafkaMain {
    private static final String CLUSTER_ID = "c3BhZi10aHJvd2F3YXktMQ";

    private KafkaMain() {}

    /** The only argument is the file of broker settings. */
    public static void main(String[] args) throws ReflectiveOperationException {
        ChildJvm.endWithParent();
        String[] format = {"format", "--ignore-formatted", "--cluster-id", CLUSTER_ID, "--config", args[0]};
        Class.forName("kafka.tools.StorageTool")
                .getMethod("execute", String[].class, PrintStream.class)
                .invoke(null, format, System.out);
        Class.forName("kafka.Kafka").getMethod("main", String[].class).invoke(null, (Object) args);
    }
}
