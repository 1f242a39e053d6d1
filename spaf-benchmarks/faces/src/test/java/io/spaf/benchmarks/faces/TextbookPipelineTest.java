package io.spaf.benchmarks.faces;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextbookPipelineTest {

    @Test
    void trainsAndFindsNobodyInABlankPicture(@TempDir Path gallery) throws IOException {
        Path person = Files.createDirectory(gallery.resolve("noise"));
        for (int i = 0; i < 4; i++) {
            BufferedImage noise = new BufferedImage(20, 20, BufferedImage.TYPE_INT_RGB);
            noise.setRGB(0, 0, 20, 20, new Random(i).ints(400).toArray(), 0, 20);
            ImageIO.write(noise, "png", person.resolve(i + ".png").toFile());
        }
        byte[] blank = Scene.encode(new BufferedImage(100, 100, BufferedImage.TYPE_INT_RGB), "png");
        Scene nobody = new Scene("nobody", new Rectangle(), Staging.FLAT_PNG, blank);

        assertThat(new TextbookPipeline(gallery).process(nobody)).isEmpty();
    }
}
