package io.spaf.flink;

import io.spaf.conformance.provider.ProviderSuite;

class FlinkConformanceTest extends ProviderSuite {}
