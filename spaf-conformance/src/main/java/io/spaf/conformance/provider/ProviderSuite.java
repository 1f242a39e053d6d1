package io.spaf.conformance.provider;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * The suite that a provider runs by extending this class in its tests. The test classpath holds that provider alone,
 * and SPAF's connectors. Jobs run on the real engine, embedded in this JVM or in one that the suite starts.
 */
@SuppressWarnings("NullAway.Init") // JUnit sets up each test.
public abstract class ProviderSuite
        implements GraphCases, ExchangeCases, ErrorCases, DeadLetterCases, MetricsCases, LifecycleCases, ProcessCases {
    private Rig rig;

    /** Settings that every job gets, such as {@code context.ENGINE}. They go on top of the suite's own. */
    protected Config settings() {
        return ConfigFactory.empty();
    }

    @Override
    public final Rig rig() {
        return rig;
    }

    @BeforeEach
    final void setUpRig(@TempDir Path folder) {
        rig = new Rig(folder, settings());
    }

    @AfterEach
    final void tearDownRig() {
        rig.close();
    }

    @AfterAll
    static void stopBrokers() {
        Brokers.stopAll();
    }
}
