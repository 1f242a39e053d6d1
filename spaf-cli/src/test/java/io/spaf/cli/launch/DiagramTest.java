package io.spaf.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DiagramTest {
    private static final Pattern DOT_BOX = Pattern.compile("n0 \\[label=\"((?:[^\"\\\\&]|\\\\[\"\\\\]|&amp;)*)\"];");
    private static final Pattern MERMAID_BOX = Pattern.compile("n0\\[\"((?:[\\p{L}\\d (),]|#\\d+;)*)\"]");

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of(
                        "a", "N", "é", "名", "😀", " ", "\"", "\\", "&", "&amp;", "#", "#35;", "<b>", "]", "`", "%%",
                        "-->")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void aNameStaysTextInDot(@ForAll("names") String name) {
        String label = labelIn(new DotDiagram().box("n0", List.of(name), false), DOT_BOX);

        assertThat(label.replaceAll("\\\\(.)", "$1").replace("&amp;", "&")).isEqualTo(name);
    }

    @Property(seed = "1", tries = 300)
    void aNameStaysTextInMermaid(@ForAll("names") String name) {
        String label = labelIn(new MermaidDiagram().box("n0", List.of(name), false), MERMAID_BOX);

        String shown = Pattern.compile("#(\\d+);")
                .matcher(label)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1)))));
        assertThat(shown).isEqualTo(name);
    }

    private static String labelIn(String box, Pattern grammar) {
        Matcher matcher = grammar.matcher(box);
        assertThat(matcher.matches()).as(box).isTrue();
        return matcher.group(1);
    }
}
