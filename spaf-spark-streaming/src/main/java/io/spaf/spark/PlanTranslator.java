package io.spaf.spark;

import io.spaf.spark.Layout.Wave;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Builds the RDDs of each batch, for one set of instances.
 *
 * <p>Spark cannot pin a partition, but it does send a task to the executor that has cached its input. So each wave has a
 * cached RDD of its addresses, which the first batch leaves beside the instances that it opens.
 */
final class PlanTranslator {
    private final Blueprint blueprint;
    private final Generation generation;
    private final List<JavaRDD<Integer>> homes;

    PlanTranslator(JavaSparkContext spark, Blueprint blueprint, Generation generation) {
        this.blueprint = blueprint;
        this.generation = generation;
        homes = blueprint.layout().waves().stream()
                .map(wave -> spark.parallelize(wave.addresses(), wave.size())
                        .setName(wave.name())
                        .cache())
                .toList();
    }

    JavaRDD<Report> translate(Batch batch) {
        StageTask task = new StageTask(generation, batch, batch.number() == 0 ? blueprint : null);
        List<Wave> waves = blueprint.layout().waves();
        JavaRDD<Tuple2<Integer, Object>> sent =
                homes.get(0).mapPartitions(home -> task.call(home, Collections.emptyIterator()));
        for (int i = 1; i < waves.size(); i++) {
            JavaPairRDD<Integer, Object> arrived =
                    JavaPairRDD.fromJavaRDD(sent).partitionBy(waves.get(i).partitioner());
            sent = homes.get(i).zipPartitions(arrived, task);
        }
        return sent.map(parcel -> (Report) parcel._2());
    }

    /** Closes the instances in every executor that holds any, and so also those whose tasks have moved elsewhere. */
    void retire() {
        Generation old = generation;
        for (JavaRDD<Integer> home : homes) {
            home.foreachPartition(address -> Instances.retire(old));
            home.unpersist(false);
        }
    }
}
