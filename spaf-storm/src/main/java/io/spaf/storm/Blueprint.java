package io.spaf.storm;

import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Run;
import io.spaf.runtime.standalone.JobBoard;
import java.io.Serializable;
import java.util.List;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;

/**
 * What each task of a spout or bolt is given, to make its {@link Instance} from.
 *
 * @param streams one for each exchange that leaves the stage
 * @param board the id of the job's board
 */
record Blueprint(Run run, Parcel<Stage> stage, List<String> streams, String board) implements Serializable {

    static Blueprint of(Submission submission, Stage stage, JobBoard board) {
        List<String> streams = stage.outputs().stream().map(Outlet::streamOf).toList();
        return new Blueprint(submission.run(), new Parcel<>(Stage.class, stage), streams, board.id());
    }

    void declare(OutputFieldsDeclarer declarer) {
        declarer.declareStream(Marker.STREAM, Marker.FIELDS);
        streams.forEach(stream -> declarer.declareStream(stream, true, new Fields("packet")));
    }
}
