package io.spaf.samza;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.provider.Brokers;
import io.spaf.conformance.provider.StatefulProviderSuite;
import java.util.Map;

class SamzaConformanceTest extends StatefulProviderSuite
        implements CheckpointCases, TaskCases, ChangelogCases, ExchangeTopicCases {
    @Override
    public Config durableState() {
        return ConfigFactory.parseMap(Map.of(
                "context.guarantee",
                "at-least-once",
                "context.samza.kafka.bootstrap-servers",
                Brokers.kafka().bootstrapServers()));
    }

    @Override
    public boolean exactAfterACrash() {
        return false;
    }

    @Override
    public boolean rescalesState() {
        return false;
    }
}
