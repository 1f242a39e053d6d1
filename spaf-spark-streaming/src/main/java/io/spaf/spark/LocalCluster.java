package io.spaf.spark;

import io.spaf.api.ConfigurationException;
import io.spaf.api.Job;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.LoggerFactory;
import scala.Option;
import scala.Tuple2;

/** Starts Spark inside this JVM, and does for it what Spark's launch scripts would have done. */
final class LocalCluster {
    static final String LOOPBACK = "127.0.0.1";

    /** Spark's scripts open more, but that would let records cross an exchange here that cannot on other engines. */
    private static final List<String> JDK_PACKAGES = List.of("sun.nio.ch", "java.nio");

    private LocalCluster() {}

    static JavaSparkContext start(SparkConf conf) {
        JDK_PACKAGES.forEach(LocalCluster::open);
        if (conf.getBoolean(SparkSettings.WEB_UI, false)) {
            checkFree(conf.getInt(SparkSettings.WEB_UI_PORT, SparkSettings.DEFAULT_WEB_UI_PORT));
        }
        JavaSparkContext spark = new JavaSparkContext(new LoopbackConf(conf));
        Option<String> webUi = spark.sc().uiWebUrl();
        if (webUi.isDefined()) {
            LoggerFactory.getLogger(Job.class).info("Spark's web UI is at {}", webUi.get());
        }
        return spark;
    }

    /** Spark would take another port than was asked for, and end the JVM if it found none. */
    private static void checkFree(int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
        } catch (IOException e) {
            throw new ConfigurationException(
                    "Spark's web UI cannot listen on port " + port + ". Set context.spark.web-ui-port to a free one.",
                    e);
        }
    }

    /** Has the effect of {@code --add-opens}, which nobody should have to add to an IDE's run configuration. */
    private static void open(String jdkPackage) {
        Module base = Object.class.getModule();
        Module spark = SparkConf.class.getModule();
        if (base.isOpen(jdkPackage, spark)) {
            return;
        }
        try {
            trustedLookup()
                    .findVirtual(
                            Module.class, "implAddOpens", MethodType.methodType(void.class, String.class, Module.class))
                    .invoke(base, jdkPackage, spark);
        } catch (Throwable e) {
            throw new ConfigurationException(
                    "On this JVM, Spark needs the option --add-opens=java.base/" + jdkPackage + "=ALL-UNNAMED.", e);
        }
    }

    /** {@code sun.misc.Unsafe} is called by reflection only because javac's warning about it cannot be turned off. */
    private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field singleton = type.getDeclaredField("theUnsafe");
        singleton.setAccessible(true);
        Object unsafe = singleton.get(null);
        Field lookup = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        return (MethodHandles.Lookup) type.getMethod("getObject", Object.class, long.class)
                .invoke(
                        unsafe,
                        type.getMethod("staticFieldBase", Field.class).invoke(unsafe, lookup),
                        type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup));
    }

    /** The web UI takes its address from the environment alone, and would listen on every interface. */
    private static final class LoopbackConf extends SparkConf {
        private static final long serialVersionUID = 1L;

        LoopbackConf(SparkConf original) {
            super(false);
            for (Tuple2<String, String> entry : original.getAll()) {
                set(entry._1(), entry._2());
            }
        }

        @Override
        public String getenv(String name) {
            return name.equals("SPARK_LOCAL_IP") ? LOOPBACK : super.getenv(name);
        }

        @Override
        public SparkConf clone() {
            return new LoopbackConf(this);
        }
    }
}
