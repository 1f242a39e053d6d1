package io.spaf.benchmarks.faces;

import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.util.Random;

/** What lies behind a portrait, and how the scene is saved. A detector has the least to do on a flat background. */
enum Staging {
    CLUTTERED_JPEG("Cluttered JPEG", "jpeg"),
    SHADED_JPEG("Shaded JPEG", "jpeg"),
    FLAT_JPEG("Flat JPEG", "jpeg"),
    FLAT_PNG("Flat PNG", "png");

    private static final int SHAPES = 40;

    final String title;
    final String format;

    Staging(String title, String format) {
        this.title = title;
        this.format = format;
    }

    void paint(Graphics2D canvas, int width, int height, Random random) {
        canvas.setPaint(
                switch (this) {
                    case FLAT_JPEG, FLAT_PNG -> colour(random);
                    case SHADED_JPEG, CLUTTERED_JPEG ->
                        new GradientPaint(0, 0, colour(random), width, height, colour(random));
                });
        canvas.fillRect(0, 0, width, height);
        if (this == CLUTTERED_JPEG) {
            clutter(canvas, width, height, random);
        }
    }

    private static void clutter(Graphics2D canvas, int width, int height, Random random) {
        for (int i = 0; i < SHAPES; i++) {
            int corners = random.nextInt(150);
            canvas.setColor(colour(random));
            canvas.fillRoundRect(
                    random.nextInt(-50, width),
                    random.nextInt(-50, height),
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
