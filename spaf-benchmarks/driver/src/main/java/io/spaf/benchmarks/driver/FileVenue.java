package io.spaf.benchmarks.driver;

import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Invoice;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Workload;
import io.spaf.runtime.job.StoredFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Folders of CSV files. */
record FileVenue(Path folder) implements Venue {
    @Override
    public String input(Workload workload, long records) throws IOException {
        Path input = folder.resolve("orders-" + records);
        long half = records / 2;
        if (!Files.exists(input)) {
            Files.createDirectories(input);
            for (long first = 0; first < records; first += half) {
                try (Writer out = Files.newBufferedWriter(input.resolve("from-" + first + ".csv"))) {
                    out.write(Order.CSV_HEADER + "\n");
                    for (long id = first; id < first + half; id++) {
                        out.write(Order.of(id, half).toCsv() + "\n");
                    }
                }
            }
        }
        return input.toString();
    }

    @Override
    public String output() {
        return folder.resolve("invoices").toString();
    }

    /** The job ends by itself, so nobody waits for this. */
    @Override
    public long count(String output) {
        return 0;
    }

    @Override
    public Digest.Total take(String output) throws IOException {
        Digest digest = new Digest();
        try (Stream<Path> files = Files.walk(Path.of(output))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!Files.isHidden(file)) {
                    try (Stream<String> lines = Files.lines(file)) {
                        lines.filter(line -> !line.equals(Invoice.CSV_HEADER)).forEach(digest::add);
                    }
                }
            }
        }
        StoredFiles.deleteTree(Path.of(output));
        return digest.total();
    }
}
