package io.spaf.benchmarks.faces;

import io.spaf.examples.face.Match;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import javax.imageio.ImageIO;

/**
 * A portrait pasted into a cluttered 640 x 480 JPEG.
 *
 * @param place where the portrait lies
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are passed on, and never compared.
record Scene(String person, Rectangle place, byte[] jpeg) {
    static final String FILE_NAME = "scene.jpg";

    private static final int WIDTH = 640;
    private static final int HEIGHT = 480;
    private static final int SHAPES = 40;

    /** Pastes the portrait anywhere, at a height of 90 to 220 pixels. */
    static Scene around(Path portraitFile, String person, Random random) throws IOException {
        BufferedImage portrait = ImageIO.read(portraitFile.toFile());
        int height = random.nextInt(90, 221);
        int width = height * portrait.getWidth() / portrait.getHeight();
        Rectangle place = new Rectangle(random.nextInt(WIDTH - width), random.nextInt(HEIGHT - height), width, height);

        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D canvas = image.createGraphics();
        clutter(canvas, random);
        canvas.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        canvas.drawImage(portrait, place.x, place.y, width, height, null);
        canvas.dispose();
        return new Scene(person, place, encode(image));
    }

    static byte[] encode(BufferedImage image) throws IOException {
        ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
        ImageIO.write(image, "jpeg", jpeg);
        return jpeg.toByteArray();
    }

    /** Whether a box is on the face: centred in the portrait, and from half to one and a half times as wide. */
    boolean isFace(Match box) {
        return place.contains(box.x() + box.width() / 2, box.y() + box.height() / 2)
                && Math.abs(box.width() - place.width) <= place.width / 2;
    }

    private static void clutter(Graphics2D canvas, Random random) {
        canvas.setPaint(new GradientPaint(0, 0, colour(random), WIDTH, HEIGHT, colour(random)));
        canvas.fillRect(0, 0, WIDTH, HEIGHT);
        for (int i = 0; i < SHAPES; i++) {
            int corners = random.nextInt(150);
            canvas.setColor(colour(random));
            canvas.fillRoundRect(
                    random.nextInt(-50, WIDTH),
                    random.nextInt(-50, HEIGHT),
                    random.nextInt(10, 150),
                    random.nextInt(10, 150),
                    corners,
                    corners);
        }
    }

    private static Color colour(Random random) {
        return new Color(random.nextInt(1 << 24));
    }
}
