package io.spaf.storm;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.broker.RedisServer;
import io.spaf.conformance.provider.StatefulProviderSuite;
import org.junit.jupiter.api.AfterAll;

class StormConformanceTest extends StatefulProviderSuite {
    private static RedisServer redis;

    @AfterAll
    static void stopRedis() {
        if (redis != null) {
            redis.close();
        }
    }

    @Override
    public Config durableState() {
        if (redis == null) {
            redis = RedisServer.start();
        }
        return ConfigFactory.parseString("context.guarantee = at-least-once")
                .withFallback(redis.address().atPath("context.storm.redis"));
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
