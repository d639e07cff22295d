package org.rdmascope.grammar.compile;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.text.Words;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** One file of a grammar, as it was when it was read. */
public final class KsyFile {
    private static final int LARGEST = 3 << 20;

    private final Path path;
    private final String text;
    private final @Nullable Object content;

    KsyFile(Path path) throws IOException {
        this.path = path;
        text = read(path);
        try {
            content = yaml().load(text);
        } catch (MarkedYAMLException e) {
            throw error(e.getProblemMark().getLine() + 1, e.getProblem());
        } catch (YAMLException e) {
            throw error(1, "it is not a grammar: " + e.getMessage());
        }
    }

    private static String read(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(LARGEST);
            if (bytes.length == LARGEST) {
                throw new IOException("it is too large for a grammar");
            }
            StringWriter text = new StringWriter();
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (IOException e) {
            String reason = e instanceof NoSuchFileException
                    ? "no such file"
                    : e instanceof CharacterCodingException ? "it is not text in UTF-8" : FileErrors.reason(e);
            throw new IOException("cannot read the grammar " + path + ": " + reason, e);
        }
    }

    private static Yaml yaml() {
        return new Yaml(new SafeConstructor(new LoaderOptions()));
    }

    Path path() {
        return path;
    }

    String text() {
        return text;
    }

    public Spec spec() {
        return new Spec(this, null, "", content);
    }

    /** The line of the last of these keys and indexes that the file has. */
    int lineOf(List<String> steps) {
        Node node = yaml().compose(new StringReader(text));
        int line = 0;
        for (String step : steps) {
            Node next = null;
            if (node instanceof MappingNode map) {
                for (NodeTuple entry : map.getValue()) {
                    if (entry.getKeyNode() instanceof ScalarNode key
                            && key.getValue().equals(step)) {
                        line = key.getStartMark().getLine();
                        next = entry.getValueNode();
                    }
                }
            } else if (node instanceof SequenceNode list
                    && step.matches("\\d{1,9}")
                    && Integer.parseInt(step) < list.getValue().size()) {
                next = list.getValue().get(Integer.parseInt(step));
                line = next.getStartMark().getLine();
            }
            node = next;
        }
        return line + 1;
    }

    IOException error(int line, String reason) {
        return new IOException(
                Words.printable(path + ":" + line + ": " + reason.strip().replaceAll("\\s+", " ")));
    }
}
