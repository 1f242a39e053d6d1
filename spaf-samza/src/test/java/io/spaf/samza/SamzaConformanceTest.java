package io.spaf.samza;

import io.spaf.conformance.provider.ProviderSuite;

class SamzaConformanceTest extends ProviderSuite implements CheckpointCases, TaskCases {}
