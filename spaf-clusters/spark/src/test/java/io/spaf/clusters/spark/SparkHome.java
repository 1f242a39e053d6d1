package io.spaf.clusters.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.clusters.Jvms;
import io.spaf.conformance.broker.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An installation of Spark, made of its jars. Its launcher works out each command, as it does for Spark's scripts. */
record SparkHome(Path path, String scalaVersion) {
    static final SparkHome THREE = new SparkHome(Path.of("home-3/target").toAbsolutePath(), "2.12");
    static final SparkHome FOUR = new SparkHome(Path.of("home-4/target").toAbsolutePath(), "2.13");

    /** What {@code bin/spark-class} would run, with its settings and temporary files in a cluster's folder. */
    ProcessBuilder sparkClass(Path folder, List<String> arguments) throws IOException {
        Map<String, String> environment = Map.of(
                "SPARK_HOME", path.toString(),
                "SPARK_SCALA_VERSION", scalaVersion,
                "SPARK_CONF_DIR", folder.toString(),
                "SPARK_LOCAL_DIRS", folder.toString(),
                "SPARK_LOCAL_IP", Ports.LOOPBACK,
                "SPARK_LOCAL_HOSTNAME", Ports.LOOPBACK,
                "JAVA_TOOL_OPTIONS", String.join(" ", Jvms.OPTIONS));
        List<String> launch = new ArrayList<>(List.of("org.apache.spark.launcher.Main"));
        launch.addAll(arguments);
        ProcessBuilder launcher = Jvms.java(path.resolve("jars") + "/*", launch).redirectErrorStream(true);
        launcher.environment().putAll(environment);
        String printed = new String(launcher.start().getInputStream().readAllBytes(), UTF_8);
        int start = printed.indexOf("\0\n");
        if (start < 0) {
            throw new IOException("Spark's launcher gave no command: " + printed);
        }
        return launcher.command(printed.substring(start + 2).split("\0"));
    }
}
