package io.spaf.cli.project;

import io.spaf.cli.language.Arrow;
import io.spaf.cli.language.DataType;
import io.spaf.cli.language.Kind;
import io.spaf.cli.language.Sketch;
import io.spaf.cli.language.Sketch.Step;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * All that the templates know of a new project.
 *
 * @param name of the artifact and of the application: small ASCII letters, digits and hyphens
 * @param engine the one that Maven uses unless told otherwise
 * @param parts by the name of their node, parents first
 * @param records the types that the topology file declares
 */
public record Project(String name, String engine, String spafVersion, Map<String, Part> parts, List<String> records) {
    private static final String PLAIN_NAME = "app";

    /** @throws io.spaf.api.TopologyException if Java cannot take one of the sketch's names */
    public static Project of(String folderName, String engine, String spafVersion, Sketch sketch) {
        Names.check(sketch);
        Map<String, Part> parts = new LinkedHashMap<>();
        for (Step step : sketch.steps()) {
            List<Part> parents =
                    step.inputs().stream().map(Arrow::from).map(parts::get).toList();
            parts.put(step.name(), Part.of(step, parents));
        }
        return new Project(
                nameFrom(folderName),
                engine,
                spafVersion,
                parts,
                List.copyOf(sketch.records().keySet()));
    }

    private static String nameFrom(String folderName) {
        String unaccented =
                Normalizer.normalize(folderName, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
        String name = Names.hyphenated(unaccented.replaceAll("\\P{ASCII}", " "));
        return name.isEmpty() ? PLAIN_NAME : name;
    }

    public String packageName() {
        String last = name.replace("-", "");
        return "com.example." + (SourceVersion.isName(last) ? last : PLAIN_NAME);
    }

    public List<Part> processors() {
        return all(Kind.PROCESSOR).toList();
    }

    public List<Part> sinks() {
        return all(Kind.SINK).toList();
    }

    /** Those that feed a broadcast come first, as a test must push to them first. */
    public List<Part> sources() {
        Set<String> preloaded = new HashSet<>();
        Deque<Arrow> open = new ArrayDeque<>(
                parts.values().stream().flatMap(Part::preloadedInputs).toList());
        while (!open.isEmpty()) {
            String node = open.pop().from();
            if (preloaded.add(node)) {
                open.addAll(Objects.requireNonNull(parts.get(node)).step().inputs());
            }
        }
        return all(Kind.SOURCE)
                .sorted(Comparator.comparing(
                        source -> !preloaded.contains(source.step().name())))
                .toList();
    }

    public boolean needsTypeTokens() {
        return connectorTypes().anyMatch(type -> !type.arguments().isEmpty());
    }

    public List<String> mainImports() {
        return Part.importsOf(connectorTypes().flatMap(DataType::parts));
    }

    public List<String> testImports() {
        return Part.importsOf(Stream.concat(
                all(Kind.SOURCE).flatMap(Part::types),
                all(Kind.SINK).map(sink -> sink.value().type())));
    }

    private Stream<DataType> connectorTypes() {
        return Stream.concat(all(Kind.SOURCE), all(Kind.SINK)).flatMap(Part::types);
    }

    private Stream<Part> all(Kind kind) {
        return parts.values().stream().filter(part -> part.is(kind));
    }
}
