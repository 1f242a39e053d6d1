package io.spaf.spark;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Source;
import io.spaf.api.StreamProcessing;
import io.spaf.conformance.provider.Rig;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that run jobs and look into the Spark behind them. */
abstract class EmbeddedSpark {
    Rig rig;

    @BeforeEach
    void setUpRig(@TempDir Path folder) {
        rig = new Rig(folder, ConfigFactory.empty());
    }

    @AfterEach
    void tearDownRig() {
        rig.close();
    }

    static <V> Source<Object, V> source(Config block) {
        return StreamProcessing.createSource(block.atKey("source"));
    }

    static List<File> shuffleFiles() {
        return Arrays.stream(SparkEnv.get().blockManager().diskBlockManager().localDirs())
                .flatMap(EmbeddedSpark::children)
                .flatMap(EmbeddedSpark::children)
                .filter(file -> file.getName().startsWith("shuffle_"))
                .toList();
    }

    private static Stream<File> children(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream);
    }
}
