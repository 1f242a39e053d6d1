package io.spaf.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Topology;
import io.spaf.cli.language.TopologyFile;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;

/** A project in a temporary folder, compiled in this JVM with every warning an error. */
final class Generated implements AutoCloseable {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, UTF_8);

    final Path folder = Files.createTempDirectory("generated");

    private final ClassLoader outer = Thread.currentThread().getContextClassLoader();
    private final Path classes = folder.resolve("src/main/resources");
    private final URLClassLoader loader;

    Generated(String topology) throws IOException {
        new ProjectFiles(project(topology)).writeTo(folder);
        StringWriter errors = new StringWriter();
        List<String> options =
                List.of("-Xlint:all,-path,-classfile", "-Werror", "-proc:none", "-d", classes.toString());
        boolean compiled = COMPILER.getTask(
                        errors, FILES, null, options, null, FILES.getJavaFileObjectsFromPaths(files(".java")))
                .call();
        assertThat(compiled).as("%s%n%s", topology, errors).isTrue();
        loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, outer);
        Thread.currentThread().setContextClassLoader(loader);
    }

    static Project project(String topology) {
        return Project.of("app", "flink", "1", TopologyFile.parse("t", topology));
    }

    List<Path> files(String ending) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    Topology topology() throws ReflectiveOperationException {
        Method topology = loader.loadClass("com.example.app.Main").getDeclaredMethod("topology", Config.class);
        topology.setAccessible(true);
        return (Topology) topology.invoke(null, ConfigFactory.load());
    }

    void runItsTest() throws ReflectiveOperationException {
        Constructor<?> tests = loader.loadClass("com.example.app.MainTest").getDeclaredConstructor();
        Method test = tests.getDeclaringClass().getDeclaredMethod("recordsReachEverySink");
        tests.setAccessible(true);
        test.setAccessible(true);
        test.invoke(tests.newInstance());
    }

    @Override
    public void close() throws IOException {
        Thread.currentThread().setContextClassLoader(outer);
        loader.close();
        PathUtils.deleteDirectory(folder);
    }
}
