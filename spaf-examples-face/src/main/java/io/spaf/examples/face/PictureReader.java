package io.spaf.examples.face;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Directory;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import io.spaf.api.ConfigurationException;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.color.ColorSpace;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Decodes a picture file, whatever its name says, into what a viewer would show: upright, in sRGB, on white. */
final class PictureReader {
    static final String FORMATS = "JPEG, PNG, GIF, BMP, TIFF, WebP or PNM";

    private static final long MOST_PIXELS = 120_000_000;
    private static final int UPRIGHT = 1;

    /** The JPEG reader fills a missing part with grey, and only warns. */
    private static final Pattern CUT_SHORT = Pattern.compile("(?i)truncated|premature end");

    static {
        // On a cluster, ImageIO may have started before this application's plugins were on the classpath.
        ImageIO.scanForPlugins();
    }

    private PictureReader() {}

    /** Whether a file's name or its first bytes say that it is in one of the {@link #FORMATS}. */
    static boolean recognises(Path file) {
        if (ImageIO.getImageReadersBySuffix(
                        PictureFolder.suffix(file.getFileName().toString()))
                .hasNext()) {
            return true;
        }
        try (ImageInputStream input = new FileImageInputStream(file.toFile())) {
            return ImageIO.getImageReaders(input).hasNext();
        } catch (IOException e) {
            throw new ConfigurationException("Cannot read " + file + ": " + e, e);
        }
    }

    /** Throws with a message that starts with {@code name} and says what is wrong with the file. */
    static Picture read(String name, byte[] file) throws IOException {
        try (ImageInputStream input = new ByteArrayImageInputStream(file)) {
            return plain(decode(input), orientation(file));
        } catch (EOFException e) {
            throw new IOException(name + " cannot be read as a picture: it is truncated.", e);
        } catch (IOException | RuntimeException e) {
            throw new IOException(name + " cannot be read as a picture: " + e.getMessage(), e);
        }
    }

    private static BufferedImage decode(ImageInputStream input) throws IOException {
        Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
        if (!readers.hasNext()) {
            throw new IOException("it is not " + FORMATS + ".");
        }
        ImageReader reader = readers.next();
        try {
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
            reader.setInput(input);
            if ((long) reader.getWidth(0) * reader.getHeight(0) > MOST_PIXELS) {
                throw new IOException("it declares " + reader.getWidth(0) + " x " + reader.getHeight(0)
                        + " pixels, and the limit is " + MOST_PIXELS / 1_000_000 + " megapixels.");
            }
            BufferedImage image = reader.read(0);
            if (warnings.stream().anyMatch(CUT_SHORT.asPredicate())) {
                throw new EOFException();
            }
            return image;
        } finally {
            reader.dispose();
        }
    }

    private static int orientation(byte[] file) {
        try {
            Directory exif = ImageMetadataReader.readMetadata(new ByteArrayInputStream(file))
                    .getFirstDirectoryOfType(ExifIFD0Directory.class);
            Integer orientation = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
            return orientation == null ? UPRIGHT : orientation;
        } catch (ImageProcessingException | IOException noMetadata) {
            return UPRIGHT;
        }
    }

    private static Picture plain(BufferedImage stored, int orientation) {
        AffineTransform turn = turn(orientation, stored.getWidth(), stored.getHeight());
        if (turn.isIdentity() && stored.getType() == BufferedImage.TYPE_3BYTE_BGR) {
            return Picture.wrap(stored);
        }
        var size = turn.createTransformedShape(stored.getRaster().getBounds()).getBounds();
        BufferedImage plain = new BufferedImage(size.width, size.height, BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D canvas = plain.createGraphics();
        canvas.transform(turn);
        canvas.drawImage(withGreyAsRgb(stored), 0, 0, Color.WHITE, null);
        canvas.dispose();
        return Picture.wrap(plain);
    }

    /** What sets a picture upright, for each EXIF orientation. */
    private static AffineTransform turn(int orientation, int width, int height) {
        return switch (orientation) {
            case 2 -> new AffineTransform(-1, 0, 0, 1, width, 0);
            case 3 -> new AffineTransform(-1, 0, 0, -1, width, height);
            case 4 -> new AffineTransform(1, 0, 0, -1, 0, height);
            case 5 -> new AffineTransform(0, 1, 1, 0, 0, 0);
            case 6 -> new AffineTransform(0, 1, -1, 0, height, 0);
            case 7 -> new AffineTransform(0, -1, -1, 0, height, width);
            case 8 -> new AffineTransform(0, -1, 1, 0, 0, width);
            default -> new AffineTransform();
        };
    }

    /** Java takes grey with transparency for linear light and washes it out, so we show it the grey three times. */
    private static BufferedImage withGreyAsRgb(BufferedImage image) {
        ColorModel model = image.getColorModel();
        if (model.getColorSpace().getType() != ColorSpace.TYPE_GRAY || !model.hasAlpha()) {
            return image;
        }
        WritableRaster bands = image.getRaster()
                .createWritableChild(0, 0, image.getWidth(), image.getHeight(), 0, 0, new int[] {0, 0, 0, 1});
        ColorModel rgb = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_sRGB),
                true,
                model.isAlphaPremultiplied(),
                model.getTransparency(),
                model.getTransferType());
        return new BufferedImage(rgb, bands, model.isAlphaPremultiplied(), null);
    }
}
