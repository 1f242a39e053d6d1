package io.spaf.benchmarks.work;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * What one trial is to run.
 *
 * @param variant which of its ways the contender is to use
 * @param records an even number
 * @param folder an empty one, for checkpoints and state
 * @param kafka the host and port of the broker, in a Kafka workload; or empty
 * @param rabbitPort on 127.0.0.1, or 0
 * @param input a topic, a queue or a folder; empty if the records are generated
 */
public record Task(
        Workload workload,
        String variant,
        long records,
        String folder,
        String kafka,
        int rabbitPort,
        String input,
        String output)
        implements Serializable {
    public static final int PARALLELISM = 2;

    /** SPAF's default. Every contender checkpoints or commits this often, at least once. */
    public static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(5);

    static Task parse(String[] words) {
        return new Task(
                Workload.valueOf(words[0]),
                words[1],
                Long.parseLong(words[2]),
                words[3],
                words[4],
                Integer.parseInt(words[5]),
                words[6],
                words[7]);
    }

    public List<String> arguments() {
        return List.of(workload.name(), variant, "" + records, folder, kafka, "" + rabbitPort, input, output);
    }

    public Events events() {
        return new Events(workload, records / 2);
    }
}
