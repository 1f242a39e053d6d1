package io.spaf.spark;

import io.spaf.api.ConfigurationException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import org.apache.spark.SparkConf;

/**
 * Opens the packages of the JDK that Spark needs. Its launch scripts do that for some JVMs, but not for an embedded
 * Spark, nor for a driver that a standalone worker of 3.5 starts.
 */
final class JdkPackages {
    /** Spark's scripts open more, but that would let records cross an exchange here that cannot on other engines. */
    private static final List<String> NEEDED = List.of("sun.nio.ch", "java.nio");

    private JdkPackages() {}

    static void openToSpark() {
        NEEDED.forEach(JdkPackages::open);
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
}
