package io.spaf.benchmarks.faces;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Half of each person's portraits as a gallery, and the other half as scenes, once in each staging.
 *
 * @param gallery a folder for each person
 */
record Fold(Path gallery, List<Scene> scenes) {

    /** The fold that enrols each person's first half, and the one that enrols the second. Fills {@code work}. */
    static List<Fold> both(Path portraits, Path work, Random random) throws IOException {
        List<Fold> folds = List.of(
                new Fold(work.resolve("first"), new ArrayList<>()),
                new Fold(work.resolve("second"), new ArrayList<>()));
        for (Path folder : list(portraits).stream().filter(Files::isDirectory).toList()) {
            String person = folder.getFileName().toString();
            List<Path> photos = list(folder);
            for (int i = 0; i < photos.size(); i++) {
                Path photo = photos.get(i);
                int half = 2 * i / photos.size();
                Path enrolled = Files.createDirectories(folds.get(half).gallery.resolve(person));
                Files.copy(photo, enrolled.resolve(photo.getFileName()));
                for (Staging staging : Staging.values()) {
                    folds.get(1 - half).scenes.add(Scene.around(photo, person, staging, random));
                }
            }
        }
        return folds;
    }

    /** The stagings take turns. */
    List<Scene> oneScenePerPortrait() {
        int stagings = Staging.values().length;
        return IntStream.range(0, scenes.size() / stagings)
                .mapToObj(portrait -> scenes.get(portrait * stagings + portrait % stagings))
                .toList();
    }

    /** Shorter names first, so that 2 comes before 10. */
    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted(Comparator.comparingInt(
                                    (Path entry) -> entry.toString().length())
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
    }
}
