package io.spaf.examples.face;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.openimaj.image.analysis.algorithm.SummedSqTiltAreaTable;
import org.openimaj.image.objectdetection.haar.OCVHaarLoader;
import org.openimaj.image.objectdetection.haar.StageTreeClassifier;

/**
 * A Haar cascade for frontal faces, which tests a small window in stages and gives up at the first that fails.
 * We scale the picture and not the cascade. That leaves the cascade unchanged by a scan, so threads can share it.
 */
final class Cascade {
    static final int WINDOW = 20;
    static final int EVERY_STAGE = Integer.MAX_VALUE;

    /** A window with less contrast than this is sky or wall, where the cascade would only magnify noise. */
    private static final float LEAST_VARIANCE = 25;

    private final StageTreeClassifier classifier;

    /** A window, and how many stages it passed. */
    record Hit(Pose pose, int stages) {}

    /** Loads one of the cascades that come with OpenIMAJ. */
    Cascade(String name) {
        try (InputStream xml = OCVHaarLoader.class.getResourceAsStream("haarcascade_" + name + ".xml")) {
            classifier = OCVHaarLoader.read(xml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        classifier.setScale(1);
    }

    /**
     * Slides a window of the size and tilt of {@code centre} over a view around it.
     *
     * @param width the view's width, in twentieths of the window, as are {@code height} and {@code stride}
     * @return the windows that passed at least {@code stages}
     */
    List<Hit> scan(Luminance picture, Pose centre, int width, int height, int stride, int stages) {
        // Centring the brightness on zero keeps the running sums within a float's precision.
        var sums = new SummedSqTiltAreaTable(
                picture.view(centre, WINDOW, width, height).subtractInplace(128f), false);
        List<Hit> hits = new ArrayList<>();
        for (int y = 0; y <= height - WINDOW; y += stride) {
            for (int x = 0; x <= width - WINDOW; x += stride) {
                int passed = isFlat(sums, x, y) ? 0 : stagesPassed(sums, x, y);
                if (passed >= stages) {
                    double right = (x + (WINDOW - width) / 2.0) / WINDOW;
                    double down = (y + (WINDOW - height) / 2.0) / WINDOW;
                    hits.add(new Hit(centre.moved(right, down), passed));
                }
            }
        }
        return hits;
    }

    private int stagesPassed(SummedSqTiltAreaTable sums, int x, int y) {
        int result = classifier.classify(sums, x, y);
        return result > 0 ? EVERY_STAGE : -result;
    }

    private static boolean isFlat(SummedSqTiltAreaTable sums, int x, int y) {
        float mean = sums.calculateSumArea(x, y, x + WINDOW, y + WINDOW) / (WINDOW * WINDOW);
        float meanSquare = sums.calculateSqSumArea(x, y, x + WINDOW, y + WINDOW) / (WINDOW * WINDOW);
        return meanSquare - mean * mean < LEAST_VARIANCE;
    }
}
