package io.spaf.cli.language;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The type of a key or a value: a built-in one, or a record that the file declares. It prints as Java. */
public record DataType(String name, List<DataType> arguments) {
    static final DataType STRING = new DataType("String", List.of());
    static final DataType OBJECT = new DataType("Object", List.of());

    /** Whether a variable of this type can hold a value of the given one. */
    public boolean accepts(DataType given) {
        return equals(OBJECT) || equals(given);
    }

    /** This type and all that it is made of. */
    public Stream<DataType> parts() {
        return Stream.concat(Stream.of(this), arguments.stream().flatMap(DataType::parts));
    }

    /** Empty for a type that the file declares. */
    public Optional<BuiltIn> builtIn() {
        return BuiltIn.named(name);
    }

    boolean canRoute() {
        return parts().allMatch(part -> part.builtIn().map(BuiltIn::canRoute).orElse(true));
    }

    @Override
    public String toString() {
        return arguments.isEmpty()
                ? name
                : arguments.stream().map(DataType::toString).collect(joining(", ", name + "<", ">"));
    }
}
