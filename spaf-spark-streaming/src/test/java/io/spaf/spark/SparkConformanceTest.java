package io.spaf.spark;

import io.spaf.conformance.provider.StatefulProviderSuite;

class SparkConformanceTest extends StatefulProviderSuite {}
