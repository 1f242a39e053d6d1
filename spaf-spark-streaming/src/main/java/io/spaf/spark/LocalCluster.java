package io.spaf.spark;

import io.spaf.api.ConfigurationException;
import io.spaf.api.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.LoggerFactory;
import scala.Option;
import scala.Tuple2;

/** Starts Spark inside this JVM, listening on loopback only. */
final class LocalCluster {
    static final String LOOPBACK = "127.0.0.1";

    private LocalCluster() {}

    static JavaSparkContext start(SparkConf conf) {
        if (conf.getBoolean(SparkSettings.WEB_UI, false)) {
            checkFree(conf.getInt(SparkSettings.WEB_UI_PORT, SparkSettings.DEFAULT_WEB_UI_PORT));
        }
        JavaSparkContext spark = new JavaSparkContext(new LoopbackConf(conf));
        Option<String> webUi = spark.sc().uiWebUrl();
        if (webUi.isDefined()) {
            LoggerFactory.getLogger(Job.class).info("Spark's web UI is at {}", webUi.get());
        }
        return spark;
    }

    /** Spark would take another port than was asked for, and end the JVM if it found none. */
    private static void checkFree(int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
        } catch (IOException e) {
            throw new ConfigurationException(
                    "Spark's web UI cannot listen on port " + port + ". Set context.spark.web-ui-port to a free one.",
                    e);
        }
    }

    /** The web UI takes its address from the environment alone, and would listen on every interface. */
    private static final class LoopbackConf extends SparkConf {
        private static final long serialVersionUID = 1L;

        LoopbackConf(SparkConf original) {
            super(false);
            for (Tuple2<String, String> entry : original.getAll()) {
                set(entry._1(), entry._2());
            }
        }

        @Override
        public String getenv(String name) {
            return name.equals("SPARK_LOCAL_IP") ? LOOPBACK : super.getenv(name);
        }

        @Override
        public SparkConf clone() {
            return new LoopbackConf(this);
        }
    }
}
