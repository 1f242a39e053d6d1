package io.spaf.samza;

import com.typesafe.config.Config;
import io.spaf.conformance.provider.StatefulProviderSuite;
import org.junit.jupiter.api.Assumptions;

class SamzaConformanceTest extends StatefulProviderSuite implements CheckpointCases, TaskCases, MemoryStateCases {
    @Override
    public Config durableState() {
        return Assumptions.abort("Samza has no durable state.");
    }
}
