package io.spaf.benchmarks.faults;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. It runs from the root of a checkout, where it finds the engines in {@code target/lib}. */
@Command(
        name = "spaf-benchmarks-faults",
        subcommands = {FaultsCommand.class, HeapCommand.class},
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = ScopeType.INHERIT)
public final class Trials {
    private Trials() {}

    public static void main(String[] args) {
        // A job that is asked to stop would wait for its brokers, which end with this JVM.
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Trials())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }
}
