import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import java.util.List;
import org.slf4j.LoggerFactory;

public class Shout {
    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        LoggerFactory.getLogger(Shout.class).info("Arguments: {}", List.of(args));
        System.out.println("Hello from " + config.getString("application.name"));
        Topology topology = new Topology()
                .setSource("Lines", StreamProcessing.createSource(config))
                .addProcessor("Say \"it\"", Shout::shout)
                .setSink("Out", StreamProcessing.createSink(config))
                .rebalance("Lines", "Say \"it\"");
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
    }

    private static void shout(String key, String line, Collector<String, String> out) {
        if (line.equals("hush")) {
            throw new IllegalArgumentException("too quiet");
        }
        out.collect(key, line.toUpperCase());
    }
}
