package io.spaf.cli.project;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Which files a project has, and which template fills each. */
public final class ProjectFiles {
    private static final Configuration TEMPLATES = templates();

    private final Map<String, String> texts = new LinkedHashMap<>();
    private final Project project;

    public ProjectFiles(Project project) {
        this.project = project;
        String sources = "/java/" + project.packageName().replace('.', '/') + "/";
        add("pom.xml");
        add("README.md");
        add(".gitignore", "gitignore", project);
        add(".run/Main.run.xml");
        add("src/main/resources/application.conf");
        add("src/main/resources/simplelogger.properties");
        add("src/main" + sources + "Main.java");
        add("src/test" + sources + "MainTest.java");
        project.processors().forEach(it -> add("src/main" + sources + it.className() + ".java", "Processor.java", it));
        project.records().forEach(it -> add("src/main" + sources + it + ".java", "Record.java", it));
        project.sources().forEach(it -> texts.put(it.sampleFile(), it.value().line() + "\n"));
    }

    /** Makes the folder if need be. One that holds anything is refused. */
    public void writeTo(Path folder) {
        try {
            refuseUnlessEmpty(folder);
            for (Map.Entry<String, String> text : texts.entrySet()) {
                Path file = folder.resolve(text.getKey());
                Files.createDirectories(file.resolveSibling(""));
                Files.writeString(file, text.getValue(), CREATE_NEW);
            }
        } catch (IOException e) {
            throw new ConfigurationException("The project cannot be written to " + folder + ": " + e, e);
        }
    }

    private static void refuseUnlessEmpty(Path folder) throws IOException {
        if (Files.exists(folder)) {
            if (!Files.isDirectory(folder)) {
                throw new ConfigurationException(folder + " is a file. Name a new or empty folder.");
            }
            try (Stream<Path> entries = Files.list(folder)) {
                entries.findFirst().ifPresent(entry -> {
                    throw new ConfigurationException("%s is not empty: it holds %s. Name a new or empty folder."
                            .formatted(folder, entry.getFileName()));
                });
            }
        }
    }

    private void add(String path) {
        add(path, path.substring(path.lastIndexOf('/') + 1), project);
    }

    private void add(String path, String template, Object subject) {
        StringWriter text = new StringWriter();
        try {
            TEMPLATES.getTemplate(template + ".ftl").process(Map.of("project", project, "it", subject), text);
        } catch (IOException | TemplateException e) {
            throw new IllegalStateException("The template of " + path + " is broken.", e);
        }
        texts.put(path, text.toString());
    }

    private static Configuration templates() {
        Configuration templates = new Configuration(Configuration.VERSION_2_3_35);
        templates.setClassForTemplateLoading(ProjectFiles.class, "");
        templates.setDefaultEncoding("UTF-8");
        templates.setLocalizedLookup(false);
        templates.setLocale(Locale.ROOT);
        // Maven and HOCON have their own use for ${...}, and XML for angle brackets.
        templates.setInterpolationSyntax(Configuration.SQUARE_BRACKET_INTERPOLATION_SYNTAX);
        templates.setTagSyntax(Configuration.SQUARE_BRACKET_TAG_SYNTAX);
        templates.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        return templates;
    }
}
