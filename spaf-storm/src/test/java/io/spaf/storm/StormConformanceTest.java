package io.spaf.storm;

import io.spaf.conformance.provider.ProviderSuite;

class StormConformanceTest extends ProviderSuite {}
