package io.spaf.flink;

import io.spaf.conformance.provider.StatefulProviderSuite;

class FlinkConformanceTest extends StatefulProviderSuite {}
