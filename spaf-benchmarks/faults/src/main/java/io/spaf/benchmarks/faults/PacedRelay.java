package io.spaf.benchmarks.faults;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.StreamProcessing;
import io.spaf.conformance.provider.Relay;

/** The job of a fault run. It keeps to a pace, or it would be through its input before a fault could hit it. */
public final class PacedRelay {
    /** The setting with the most records that an instance passes in a second. */
    static final String RATE = "application.rate";

    private PacedRelay() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        StreamProcessing.createContextFactory()
                .createContext(config)
                .run(new Application().withTopology(Relay.copy(config, new Check(config.getInt(RATE)))));
    }

    private static final class Check implements Processor<String, String, String, String> {
        private static final long serialVersionUID = 1;
        private static final int PAUSES_A_SECOND = 50;

        private final int betweenPauses;
        private int passed;

        Check(int rate) {
            betweenPauses = Math.max(1, rate / PAUSES_A_SECOND);
        }

        @Override
        public void process(String key, String value, Collector<String, String> out) throws InterruptedException {
            if (++passed % betweenPauses == 0) {
                Thread.sleep(1000 / PAUSES_A_SECOND);
            }
            if (value.charAt(value.length() - 1) == Input.POISON) {
                throw new IllegalArgumentException("This record is bad on purpose");
            }
            out.collect(key, value);
        }
    }
}
