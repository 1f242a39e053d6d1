package io.spaf.clusters.applications;

import com.typesafe.config.Config;
import io.spaf.api.Collector;
import io.spaf.api.Processor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/**
 * Passes lines on, but for one. The first worker to get that one writes its process id to a file and waits to be
 * killed, so it is sure to die with records in flight.
 */
record Hold(String line, String file) implements Processor<String, String, String, String> {
    static Hold from(Config config) {
        return new Hold(config.getString("application.hold-at"), config.getString("application.holder-file"));
    }

    @Override
    public void process(String key, String value, Collector<String, String> out)
            throws IOException, InterruptedException {
        if (value.equals(line) && Files.notExists(Path.of(file))) {
            Files.writeString(Path.of(file), ProcessHandle.current().pid() + "\n");
            new CountDownLatch(1).await();
        }
        out.collect(key, value);
    }
}
