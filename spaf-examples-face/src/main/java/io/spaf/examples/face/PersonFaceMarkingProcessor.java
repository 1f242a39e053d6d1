package io.spaf.examples.face;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.io.IOException;

/** Draws a green box and the name on each known face and a red box on each stranger, and encodes the picture. */
public final class PersonFaceMarkingProcessor implements Processor<String, RecognisedFaces, String, MarkedPhoto> {
    private static final long serialVersionUID = 1L;

    static final Color KNOWN = new Color(0, 220, 0);
    static final Color STRANGER = new Color(240, 0, 0);

    @Override
    public void process(String name, RecognisedFaces found, Collector<String, MarkedPhoto> collector)
            throws IOException {
        BufferedImage image = found.picture().asImage();
        for (Match face : found.faces()) {
            mark(image, face, found.picture().scale());
        }
        String markedName = PictureWriter.writableName(name);
        byte[] file = PictureWriter.write(markedName, image);
        collector.collect(markedName, new MarkedPhoto(file, new Matches(name, found.faces())));
    }

    private static void mark(BufferedImage image, Match face, int scale) {
        Graphics2D canvas = image.createGraphics();
        Rectangle box = new Rectangle(face.x() / scale, face.y() / scale, face.width() / scale, face.height() / scale);
        int line = Math.max(3, box.width / 36);
        canvas.setColor(face.person() == null ? STRANGER : KNOWN);
        canvas.setStroke(new BasicStroke(line));
        canvas.draw(box);
        if (face.person() != null) {
            box.grow(line / 2, line / 2);
            label(canvas, face.person(), box, image);
        }
        canvas.dispose();
    }

    /** Puts the name on a tag above the box, or else below it, and in any case inside the picture. */
    private static void label(Graphics2D canvas, String name, Rectangle box, BufferedImage image) {
        int height = Math.max(16, box.width / 5);
        int padding = height / 4;
        Shape letters = Lettering.of(name, height);
        int width = letters.getBounds().width + 2 * padding;
        int x = Math.max(0, Math.min(box.x, image.getWidth() - width));
        int y = box.y >= height ? box.y - height : Math.min(box.y + box.height, image.getHeight() - height);
        canvas.fillRect(x, y, width, height);
        canvas.setColor(Color.BLACK);
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        canvas.setStroke(new BasicStroke(height / 11f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        canvas.draw(AffineTransform.getTranslateInstance(x + padding - letters.getBounds().x, y)
                .createTransformedShape(letters));
    }
}
