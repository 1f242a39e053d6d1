package io.spaf.clusters.spark;

import io.spaf.clusters.ClusterSuite;
import java.io.IOException;
import java.nio.file.Path;

/** The jar that was built against Spark 3.5 and Scala 2.12, on Spark 4 and Scala 2.13. */
class Spark4ClusterTest extends ClusterSuite<SparkCluster> {
    @Override
    protected SparkCluster start(Path folder) throws IOException {
        return new SparkCluster(SparkHome.FOUR, folder);
    }

    @Override
    protected boolean exact() {
        return true;
    }
}
