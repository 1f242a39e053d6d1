[#assign takes = it.step.takes, emits = it.step.emits, sideOutputs = it.sideOutputs()]
package [=project.packageName()];

import io.spaf.api.Collector;
[#if it.step.parallelism != 0]
import io.spaf.api.ExecutionHints;
[/#if]
import io.spaf.api.Processor;
[#if sideOutputs?has_content]
import io.spaf.api.ProcessorContext;
[/#if]
[#list it.imports() as class]
import [=class];
[/#list]

/** Each parallel instance has a copy of its own. Open connections and the like in {@code init}. */
[#if it.step.parallelism != 0]
@ExecutionHints(parallelism = [=it.step.parallelism?c])
[/#if]
public final class [=it.className()] implements Processor<[=takes.key], [=takes.value], [=emits.key], [=emits.value]> {
    private static final long serialVersionUID = 1L;
[#if sideOutputs?has_content]

    private transient ProcessorContext context;

    @Override
    public void init(ProcessorContext context) {
        this.context = context;
    }
[/#if]

    @Override
    public void process([=takes.key] key, [=takes.value] value, Collector<[=emits.key], [=emits.value]> out) {
        // Your logic goes here: collect no record, one, or several.
[#if it.hasMainOutput()]
        out.collect([=it.emitted()]);
[/#if]
[#list sideOutputs as output]
        context.sideOutput("[=output?j_string]").collect([=it.emitted()]);
[/#list]
    }
}
