[#function literal text][#return '"' + text?j_string + '"'][/#function]
[#function parents step][#return step.inputs?map(arrow -> literal(arrow.parent()))?join(", ")][/#function]
[#function token type][#return "new TypeToken<" + type + ">() {}"][/#function]
[#function connector part]
  [#local key = part.step.emits.key, value = part.step.emits.value]
  [#return [
    "config",
    literal(part.block()),
    key.arguments?has_content?then(token(key), key + ".class"),
    (key.arguments + value.arguments)?has_content?then(token(value), value + ".class")
  ]?join(", ")]
[/#function]
[#assign routes = {"BY_KEY": "byKey", "REBALANCE": "rebalance", "BROADCAST": "broadcast"}]
package [=project.packageName()];

import static io.spaf.api.StreamProcessing.createContextFactory;
import static io.spaf.api.StreamProcessing.createSink;
import static io.spaf.api.StreamProcessing.createSource;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Topology;
[#if project.needsTypeTokens()]
import io.spaf.api.TypeToken;
[/#if]
[#list project.mainImports() as class]
import [=class];
[/#list]

/** Wires the topology, and runs it on the engine that is on the classpath. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        createContextFactory().createContext(config).run(new Application().withTopology(topology(config)));
    }

    /** Each source and sink is set up by its block in application.conf. */
    static Topology topology(Config config) {
        Topology topology = new Topology();
[#list project.parts?values as part]
  [#assign step = part.step, name = literal(step.name)]
  [#switch step.kind.name()]
    [#on "SOURCE"]
        topology.addSource([=name], createSource([=connector(part)]));
    [#on "PROCESSOR"]
        topology.addProcessor([=name], new [=part.className()](), [=parents(step)]);
    [#on "SINK"]
        topology.addSink([=name], createSink([=connector(part)]), [=parents(step)]);
  [/#switch]
  [#list step.inputs?filter(arrow -> routes[arrow.routing.name()]??) as arrow]
        topology.[=routes[arrow.routing.name()]]([=literal(arrow.parent())], [=name]);
  [/#list]
  [#list part.sideOutputs() as output]
        topology.addSideOutput([=literal(output)], [=name]);
  [/#list]
[/#list]
        return topology;
    }
}
