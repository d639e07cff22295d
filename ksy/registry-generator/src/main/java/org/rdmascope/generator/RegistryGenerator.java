package org.rdmascope.generator;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Build step: {@code RegistryGenerator OUTPUT_FOLDER GRAMMAR...} writes the classes Headers, Fields, Names, Codes and Views. */
public final class RegistryGenerator {
    private RegistryGenerator() {}

    public static void main(String[] arguments) throws IOException {
        Registry registry = new Registry();
        YAMLMapper yaml = new YAMLMapper();
        for (String grammar : Arrays.stream(arguments).skip(1).sorted().toList()) {
            new GrammarReader(yaml.readTree(Path.of(grammar).toFile()), registry).read();
        }
        Path folder = Files.createDirectories(Path.of(arguments[0], "org", "rdmascope", "wire", "gen"));
        SourceWriter source = new SourceWriter(registry);
        Files.writeString(folder.resolve("Names.java"), source.valueNames());
        Files.writeString(folder.resolve("Codes.java"), source.codes());
        Files.writeString(folder.resolve("Fields.java"), source.fields());
        Files.writeString(folder.resolve("Headers.java"), source.headers());
        Files.writeString(folder.resolve("Views.java"), ViewWriter.source(registry));
    }
}
