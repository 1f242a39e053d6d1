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
        List<Path> pictures = PictureFolder.pictures(photos, subFolder -> !folder.isOutput(subFolder));
        if (pictures.isEmpty()) {
            throw new ConfigurationException("There are no photos in " + photos + ".");
        }

        Config config = config(gallery, photos, patternOf(pictures), folder);
        Context context = StreamProcessing.createContextFactory().createContext(config);
        Job job = context.start(FaceRecognition.application(config));
        if (!drawn && onTerminal()) {
            showProgress(job, pictures.size());
        }
        job.await();

        report(folder.readMatches(), out);
        out.println("Marked pictures: " + folder.photos());
        out.println("Matches as JSON: " + folder.matches());
    }

    /** A glob for names that end as these do, such as {@code *{.jpg,.PNG}}, so that the source opens no video. */
    private static String patternOf(List<Path> pictures) {
        return pictures.stream()
                .map(picture -> picture.getFileName().toString())
                .map(name -> name.substring(Math.max(0, name.lastIndexOf('.'))))
                .distinct()
                .map(ending -> ending.replaceAll("\\p{Punct}", "\\\\$0"))
                .collect(Collectors.joining(",", "*{", "}"));
    }

    /** System properties, such as {@code context.engine}, override these. */
    private static Config config(Path gallery, Path photos, String pattern, DemoFolder folder) throws IOException {
        Map<String, Object> settings = Map.of(
                "application.dataset-path", gallery.toString(),
                "context.parallelism", Runtime.getRuntime().availableProcessors(),
                "context.checkpoint.dir", folder.scratch("checkpoints").toString(),
                "source", Map.of("type", "file", "path", photos.toString(), "pattern", pattern),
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
