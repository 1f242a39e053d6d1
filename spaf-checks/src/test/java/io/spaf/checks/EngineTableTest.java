package io.spaf.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.conformance.provider.Capability;
import io.spaf.conformance.provider.StatefulProviderSuite;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;

/** The manual's table of what each engine supports says what the suite proves, and nothing else. */
class EngineTableTest {
    private static final List<String> PROVIDERS =
            List.of("spaf-flink-streaming", "spaf-spark-streaming", "spaf-storm", "spaf-samza");

    private final List<Method> cases = Stream.of(StatefulProviderSuite.class.getMethods())
            .filter(method -> AnnotationSupport.isAnnotated(method, Testable.class))
            .toList();

    @Test
    void everyCaseProvesACapability() {
        assertThat(cases).isNotEmpty().allMatch(method -> method.isAnnotationPresent(Capability.class));
    }

    @Test
    void theTableHasARowForEachCapabilityAndAYesWhereAProviderRunsAllItsCases() {
        List<String> proved = cases.stream()
                .collect(Collectors.groupingBy(
                        method -> method.getAnnotation(Capability.class).value()))
                .entrySet()
                .stream()
                .map(capability -> PROVIDERS.stream()
                        .map(provider -> runs(provider, capability.getValue()) ? "yes" : "no")
                        .collect(Collectors.joining(" | ", "| " + capability.getKey() + " | ", " |")))
                .toList();

        String table = Project.find(
                        Path.of("docs/engines.md"),
                        "^\\| Capability \\| Flink \\| Spark \\| Storm \\| Samza \\|\n[-|]+\n(.*?)\n\n")
                .get(0);

        assertThat(table.lines()).containsExactlyInAnyOrderElementsOf(proved);
    }

    /** A provider can get out of a case only by naming it, or by disabling its whole suite. */
    private static boolean runs(String provider, List<Method> wanted) {
        return Project.filesUnder(provider + "/src/test", "ConformanceTest.java").stream()
                .map(Project::read)
                .filter(source -> source.contains("extends StatefulProviderSuite") && !source.contains("Disabled"))
                .anyMatch(source -> wanted.stream().map(Method::getName).noneMatch(source::contains));
    }
}
