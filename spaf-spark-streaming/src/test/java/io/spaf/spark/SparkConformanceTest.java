package io.spaf.spark;

import io.spaf.conformance.provider.ProviderSuite;

class SparkConformanceTest extends ProviderSuite {}
