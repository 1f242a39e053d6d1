package io.spaf.spark;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/** Spark shows its settings and the driver's system properties, but for those whose name or value fits a pattern. */
final class Redaction {
    private static final String SETTING = "spark.redaction.regex";

    /** Spark's default, which a cluster's workers go by whatever the application says. */
    private static final Pattern KNOWN = Pattern.compile("(?i)secret|password|token|access[.]key");

    private static final Pattern MISSED =
            Pattern.compile("(?i)passwd|passphrase|(access|account|api|keystore|private).?key|://[^/@\\s]*:[^/@\\s]*@");

    /** Often harmless, but nothing is lost by hiding them. The last is any setting of a connector, given with -D. */
    private static final String DOUBTFUL = "jaas|credential|user.?info|(^|-D)(sources?|sinks?|dead-letter)\\.";

    private Redaction() {}

    /** Adds to the pattern of the driver's web UI, REST API and event log. */
    static SparkConf widen(SparkConf conf) {
        String wider = String.join("|", KNOWN.pattern(), MISSED.pattern(), DOUBTFUL);
        return conf.set(SETTING, conf.contains(SETTING) ? "(?:" + conf.get(SETTING) + ")|" + wider : wider);
    }

    /** Whether a setting puts a secret into the command of an executor, where its worker would not hide it. */
    static boolean escapes(String key, String value) {
        Stream<String> parts = key.startsWith("spark.executorEnv.")
                ? Stream.of(key + "=" + value)
                : key.equals("spark.executor.extraJavaOptions") ? Stream.of(value.split("\\s+")) : Stream.empty();
        return parts.anyMatch(MISSED.asPredicate().and(KNOWN.asPredicate().negate()));
    }
}
