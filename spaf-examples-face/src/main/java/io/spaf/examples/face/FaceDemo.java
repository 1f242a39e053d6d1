package io.spaf.examples.face;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.api.Context;
import io.spaf.api.Job;
import io.spaf.api.NodeMetrics;
import io.spaf.api.StreamProcessing;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/**
 * Runs {@link FaceRecognition} from one folder to another, and prints who was found where. The arguments are
 * {@code OUT_DIR [GALLERY_DIR PHOTOS_DIR]}; without the last two it draws its own pictures.
 */
public final class FaceDemo {
    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);

    private FaceDemo() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("java.awt.headless", "true");
        run(List.of(args), System.out);
    }

    static void run(List<String> args, PrintStream out) throws IOException {
        if (args.size() != 1 && args.size() != 3) {
            throw new ConfigurationException(
                    "The face demo takes an output folder and then, optionally, both a gallery and a folder of photos.");
        }
        boolean drawn = args.size() == 1;
        DemoFolder folder = new DemoFolder(Path.of(args.get(0)));
        Path gallery = drawn ? folder.scratch("drawn-gallery") : Path.of(args.get(1));
        Path photos = drawn ? folder.scratch("drawn-photos") : Path.of(args.get(2));
        if (drawn) {
            out.println("No pictures were given, so these people and scenes are drawn, not photographed.");
            DrawnAlbum.write(gallery, photos);
        }
        folder.checkApartFrom(gallery, photos);
        long count = countPhotos(photos, folder);
        if (count == 0) {
            throw new ConfigurationException("There are no photos in " + photos + ".");
        }

        Config config = config(gallery, photos, folder);
        Context context = StreamProcessing.createContextFactory().createContext(config);
        Job job = context.start(FaceRecognition.application(config));
        if (!drawn && onTerminal()) {
            showProgress(job, count);
        }
        job.await();

        report(folder.readMatches(), out);
        out.println("Marked pictures: " + folder.photos());
        out.println("Matches as JSON: " + folder.matches());
    }

    /** The source reads sub-folders too, except those that the job writes. */
    private static long countPhotos(Path photos, DemoFolder output) throws IOException {
        long count = 0;
        for (Path entry : PictureFolder.list(photos)) {
            if (Files.isRegularFile(entry)) {
                count++;
            } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !output.isOutput(entry)) {
                count += countPhotos(entry, output);
            }
        }
        return count;
    }

    /** System properties, such as {@code context.engine}, override these. */
    private static Config config(Path gallery, Path photos, DemoFolder folder) throws IOException {
        Map<String, Object> settings = Map.of(
                "application.dataset-path", gallery.toString(),
                "context.parallelism", Runtime.getRuntime().availableProcessors(),
                "context.checkpoint.dir", folder.scratch("checkpoints").toString(),
                "source", Map.of("type", "file", "path", photos.toString()),
                "sink", fileSink(folder.photos(), "bytes"),
                "sinks.matches", fileSink(folder.matches(), "jsonl"));
        return ConfigFactory.load(ConfigFactory.parseMap(settings, "the face demo"));
    }

    /** Replacing removes only what an earlier run wrote, and a file sink never writes over anything. */
    private static Map<String, String> fileSink(Path path, String format) {
        return Map.of("type", "file", "path", path.toString(), "format", format, "existing", "replace");
    }

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 17.
    private static boolean onTerminal() {
        return System.console() != null;
    }

    private static void showProgress(Job job, long photos) {
        try (ProgressBar bar = new ProgressBarBuilder()
                .setTaskName("Photos")
                .setInitialMax(photos)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis((int) PROGRESS_INTERVAL.toMillis())
                .build()) {
            boolean ended;
            do {
                ended = job.await(PROGRESS_INTERVAL);
                bar.stepTo(job.metrics().getOrDefault("Mark", NodeMetrics.ZERO).recordsOut());
            } while (!ended);
        }
    }

    private static void report(List<Config> matches, PrintStream out) {
        int width = matches.stream()
                .mapToInt(photo -> photo.getString("photo").length())
                .max()
                .orElse(1);
        for (Config photo : matches) {
            String people = photo.getConfigList("faces").stream()
                    .map(FaceDemo::describe)
                    .collect(Collectors.joining(", "));
            out.printf("%-" + width + "s  %s%n", photo.getString("photo"), people.isEmpty() ? "nobody" : people);
        }
    }

    private static String describe(Config face) {
        String person = face.getIsNull("person") ? "a stranger" : face.getString("person");
        return person + " at (" + face.getInt("x") + ", " + face.getInt("y") + ")";
    }
}
