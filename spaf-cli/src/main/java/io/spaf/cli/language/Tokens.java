package io.spaf.cli.language;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.TopologyException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words and signs of one line, without its comment, and how far the parser has come through them. */
final class Tokens {
    static final String ARROW = "-->";

    private static final int MAX_NAME_LENGTH = 200;

    /** Takes the arrows and quotation marks that editors put in place of typed ones, too. */
    private static final Pattern TOKEN = Pattern.compile("""
              [\\h\\v\\uFEFF\\u200B]++ | (?:\\#|//) .*+
            | (?<arrow>  \\p{Pd}++> | \\p{Pd}*+[→⟶] )
            | (?<word>   byte\\h*+\\[\\h*+] | [\\p{L}\\p{M}\\p{N}_] (?: [\\p{L}\\p{M}\\p{N}_] | [-.](?=[\\p{L}\\p{N}]) )*+ )
            | (?<quoted> " (?: [^"\\\\] | \\\\. )*+ " | “ [^"”]*+ ” )
            | (?<sign>   [<>\\[\\],;] )
            """, Pattern.COMMENTS | Pattern.DOTALL);

    private enum Sort {
        WORD,
        QUOTED,
        SIGN
    }

    private record Token(Sort sort, String text) {}

    private final List<Token> tokens = new ArrayList<>();
    private final Line line;
    private int next;

    Tokens(String text, Line line) {
        this.line = line;
        Matcher found = TOKEN.matcher(text);
        for (int at = 0; at < text.length(); at = found.end()) {
            if (!found.region(at, text.length()).lookingAt()) {
                throw stray(text.codePointAt(at));
            }
            if (found.group("arrow") != null) {
                tokens.add(new Token(Sort.SIGN, ARROW));
            } else if (found.group("word") != null) {
                String word = found.group().replaceAll("\\h", "");
                tokens.add(new Token(Sort.WORD, Normalizer.normalize(word, Normalizer.Form.NFC)));
            } else if (found.group("quoted") != null) {
                tokens.add(new Token(Sort.QUOTED, unquote(found.group())));
            } else if (found.group("sign") != null) {
                tokens.add(new Token(Sort.SIGN, found.group()));
            }
        }
    }

    Line line() {
        return line;
    }

    boolean atEnd() {
        return next == tokens.size();
    }

    boolean hasArrow() {
        return tokens.contains(new Token(Sort.SIGN, ARROW));
    }

    /** Steps over the sign if it comes next. */
    boolean skip(String sign) {
        boolean there = !atEnd() && tokens.get(next).equals(new Token(Sort.SIGN, sign));
        next += there ? 1 : 0;
        return there;
    }

    void expect(String sign) {
        if (!skip(sign)) {
            throw expected("'" + sign + "'");
        }
    }

    String word(String role) {
        return take(Sort.WORD).orElseThrow(() -> expected(role));
    }

    /** Quoted text, or as many words as follow. */
    String name() {
        String name = take(Sort.QUOTED).orElseGet(this::words);
        if (name.isBlank()) {
            throw line.mistake("A name cannot be blank.");
        }
        return name;
    }

    TopologyException expected(String what) {
        String found = atEnd() ? "the line ends" : "found '" + tokens.get(next).text() + "'";
        return line.mistake("Expected %s, but %s.", what, found);
    }

    private String words() {
        StringBuilder words = new StringBuilder(word("a name"));
        for (Optional<String> word = take(Sort.WORD); word.isPresent(); word = take(Sort.WORD)) {
            words.append(' ').append(word.get());
        }
        return limited(words.toString());
    }

    private Optional<String> take(Sort sort) {
        return !atEnd() && tokens.get(next).sort() == sort
                ? Optional.of(limited(tokens.get(next++).text()))
                : Optional.empty();
    }

    private String limited(String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw line.mistake("A name is over the limit of %d characters.", MAX_NAME_LENGTH);
        }
        return name;
    }

    private String unquote(String quoted) {
        if (quoted.contains("\uFFFD")) {
            throw stray('\uFFFD');
        }
        try {
            return ConfigFactory.parseString("name = \"" + quoted.substring(1, quoted.length() - 1) + "\"")
                    .getString("name");
        } catch (ConfigException e) {
            throw line.mistake("A quoted name is a JSON string: write a backslash as \\\\ and a tab as \\t.");
        }
    }

    private TopologyException stray(int character) {
        return switch (character) {
            case 0, '\uFFFD' -> line.mistake("This is not UTF-8 text. Save the file as UTF-8.");
            case '"', '“' -> line.mistake("A quotation mark is not closed.");
            default ->
                line.mistake(
                        "Unexpected '%c' (U+%04X). An edge is written 'A --> B', types '<Key, Value>' and a comment"
                                + " '# text'. A name with such a character goes in double quotes.",
                        Character.isISOControl(character) ? '?' : character, character);
        };
    }
}
