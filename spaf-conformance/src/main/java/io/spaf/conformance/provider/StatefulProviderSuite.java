package io.spaf.conformance.provider;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;

/** The whole {@link ProviderSuite}, and the cases for state, event time, windows and joins. */
public abstract class StatefulProviderSuite extends ProviderSuite implements StateCases, RestartCases {
    @Override
    public Config durableState() {
        return ConfigFactory.empty();
    }

    @Override
    public boolean exactAfterACrash() {
        return true;
    }

    @Override
    public boolean rescalesState() {
        return true;
    }
}
