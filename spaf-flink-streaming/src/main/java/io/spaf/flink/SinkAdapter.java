package io.spaf.flink;

import io.spaf.api.Node.SinkNode;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.stage.SinkRunner;
import io.spaf.spi.ConnectorContext;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Any SPAF sink as a Flink sink. Flink flushes it before each checkpoint and at the end of input. */
record SinkAdapter(Run run, SinkNode node) implements Sink<Splice> {
    @Override
    public SinkWriter<Splice> createWriter(WriterInitContext flink) {
        TaskInfo task = flink.getTaskInfo();
        ConnectorContext context =
                run.contextOf(node, task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks());
        SinkRunner runner = NoRestart.call(() -> new SinkRunner(node, context));
        return new Writer(runner, new Linger(flink.getProcessingTimeService(), runner::push));
    }

    static void connect(Splice splice, SinkRunner runner, Linger linger) {
        splice.connect(record -> {
            runner.write(record);
            linger.start();
        });
    }

    private record Writer(SinkRunner runner, Linger linger) implements SinkWriter<Splice> {
        @Override
        public void write(Splice splice, Context context) {
            connect(splice, runner, linger);
        }

        @Override
        public void flush(boolean endOfInput) {
            NoRestart.run(runner::flush);
        }

        @Override
        public void close() {
            NoRestart.run(runner::close);
        }
    }
}
