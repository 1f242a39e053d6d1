package io.spaf.examples.face;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.examples.face.Recogniser.Likeness;
import java.util.Comparator;
import java.util.List;

/**
 * Names each face, or calls it a stranger's. The gallery travels inside this processor, so workers need not see its
 * folder.
 *
 * <p>A face is named when one person is much nearer to it than the next few are. That holds up better than a fixed
 * distance, since blur or hard light moves a face away from everybody at once.
 */
public final class FaceRecognitionProcessor implements Processor<String, DetectedFaces, String, RecognisedFaces> {
    private static final long serialVersionUID = 1L;
    private static final int RIVALS = 3;

    private final Gallery gallery;
    private final Algorithm algorithm;
    private final double threshold;

    @SuppressWarnings("NullAway.Init") // Set by init, on the worker.
    private transient Recogniser recogniser;

    /** Names a face whose {@link Match#distance} is at most {@code threshold}. */
    public FaceRecognitionProcessor(Gallery gallery, Algorithm algorithm, double threshold) {
        this.gallery = gallery;
        this.algorithm = algorithm;
        this.threshold = threshold;
    }

    @Override
    public void init() {
        recogniser = algorithm.train(gallery);
    }

    @Override
    public void process(String name, DetectedFaces found, Collector<String, RecognisedFaces> collector) {
        List<Match> matches = found.faces().stream()
                .map(face -> match(face, found.picture().scale()))
                .toList();
        collector.collect(name, new RecognisedFaces(found.picture(), matches));
    }

    private Match match(Face face, int scale) {
        List<Likeness> nearest = recogniser.nearest(face, 1 + RIVALS).stream()
                .sorted(Comparator.comparingDouble(Likeness::distance))
                .toList();
        double distance = Math.round(1000 * nearest.get(0).distance() / rivalDistance(nearest)) / 1000.0;
        String person = distance <= threshold ? nearest.get(0).person() : null;
        return new Match(
                scale * face.x(), scale * face.y(), scale * face.width(), scale * face.height(), person, distance);
    }

    /** The geometric mean over the runners-up. Capping each keeps a small or unlike gallery from flattering a match. */
    private double rivalDistance(List<Likeness> nearest) {
        double cap = algorithm.unrelatedDistance();
        return Math.exp(nearest.stream()
                .skip(1)
                .limit(RIVALS)
                .mapToDouble(rival -> Math.log(Math.min(cap, rival.distance())))
                .average()
                .orElse(Math.log(cap)));
    }
}
