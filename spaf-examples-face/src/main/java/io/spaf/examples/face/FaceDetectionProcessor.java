package io.spaf.examples.face;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a picture file and finds the faces in it. What a file manager leaves among photos is passed over; anything
 * else that is not a whole picture is an error. A picture without a key is named after its content, so that its marked
 * copy and its matches can be paired.
 */
public final class FaceDetectionProcessor
        implements Processor<@Nullable String, byte @Nullable [], String, DetectedFaces> {
    private static final long serialVersionUID = 1L;

    private final PictureLimits limits;

    /** With the default limits. */
    public FaceDetectionProcessor() {
        this(PictureLimits.DEFAULT);
    }

    public FaceDetectionProcessor(PictureLimits limits) {
        this.limits = limits;
    }

    @Override
    public void process(@Nullable String key, byte @Nullable [] value, Collector<String, DetectedFaces> collector)
            throws IOException {
        byte[] file = Objects.requireNonNullElse(value, new byte[0]);
        String name = key == null ? UUID.nameUUIDFromBytes(file) + ".jpg" : key;
        if (!PictureFolder.isClutter(name)) {
            Picture picture = PictureReader.read(name, file, limits);
            collector.collect(name, new DetectedFaces(picture, FaceDetector.detect(picture)));
        }
    }
}
