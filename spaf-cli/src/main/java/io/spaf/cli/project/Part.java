package io.spaf.cli.project;

import com.typesafe.config.ConfigUtil;
import io.spaf.api.Routing;
import io.spaf.cli.language.Arrow;
import io.spaf.cli.language.DataType;
import io.spaf.cli.language.Kind;
import io.spaf.cli.language.Sketch.Step;
import java.util.List;
import java.util.stream.Stream;

/**
 * A node, with what the templates need to know about it.
 *
 * @param value what it emits, or gets if it is a sink, when the sources emit their samples
 */
public record Part(Step step, Sample value) {
    /** @param parents the parts of its inputs, in their order */
    static Part of(Step step, List<Part> parents) {
        boolean passesOn = !parents.isEmpty() && keepsValue(step);
        return new Part(
                step, passesOn ? parents.get(0).value : Sample.of(step.emits().value()));
    }

    private static boolean keepsValue(Step step) {
        return step.emits().value().accepts(step.takes().value());
    }

    public Sample key() {
        return Sample.of(step.emits().key());
    }

    public String className() {
        return Names.className(step.name());
    }

    /** Its name under {@code sources} or {@code sinks}. */
    public String block() {
        return Names.hyphenated(step.name());
    }

    /** Its path in the configuration, as HOCON. */
    public String blockPath() {
        return ConfigUtil.joinPath(step.kind() + "s", block());
    }

    public String sampleFile() {
        return "samples/" + block() + (value.format().equals("lines") ? ".txt" : ".jsonl");
    }

    /** A processor's arguments to {@code collect}: what it was given, wherever the type allows. */
    public String emitted() {
        boolean keepsKey = step.emits().key().accepts(step.takes().key());
        return (keepsKey ? "key" : key().java()) + ", " + (keepsValue(step) ? "value" : value.java());
    }

    public boolean hasMainOutput() {
        return step.outputs().stream().anyMatch(arrow -> arrow.sideOutput().isEmpty());
    }

    public List<String> sideOutputs() {
        return step.outputs().stream()
                .flatMap(arrow -> arrow.sideOutput().stream())
                .distinct()
                .toList();
    }

    /** The classes that its types need. */
    public List<String> imports() {
        return importsOf(types().flatMap(DataType::parts));
    }

    static List<String> importsOf(Stream<DataType> types) {
        return types.flatMap(type -> type.builtIn().stream())
                .filter(builtIn -> !builtIn.type().getPackageName().equals("java.lang"))
                .map(builtIn -> builtIn.type().getName())
                .distinct()
                .sorted()
                .toList();
    }

    Stream<DataType> types() {
        return Stream.concat(step.takes().both(), step.emits().both());
    }

    boolean is(Kind kind) {
        return step.kind() == kind;
    }

    /** The edges that are read in full before this node's others, given that sample files end. */
    Stream<Arrow> preloadedInputs() {
        boolean hasOthers = step.inputs().stream().anyMatch(arrow -> arrow.routing() != Routing.BROADCAST);
        return step.inputs().stream().filter(arrow -> hasOthers && arrow.routing() == Routing.BROADCAST);
    }
}
