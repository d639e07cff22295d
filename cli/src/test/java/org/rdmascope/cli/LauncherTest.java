package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.testing.Samples;

class LauncherTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "LANG=C", "LC_ALL=POSIX", "LANG=xx_XX.UTF-8"})
    void theLauncherOpensAnyNameInAnyLocale(String locale) throws IOException {
        Samples.needProgram("sh");
        String home = System.getProperty("java.home");
        Path launcher = Files.copy(Samples.ROOT.resolve("rdmascope"), folder.resolve("rdmascope"));
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Stream.of(System.getProperty("java.class.path").split(":", -1))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        Path jar = folder.resolve("rdmascope-cli.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        Files.writeString(folder.resolve(".archived"), home + "/bin/java " + jar + "\n");
        // The shell spells the name, since this JVM's locale may not.
        String script = """
                name="$1/$(printf '\\303\\251 \\303\\274.pcap')"
                trap 'rm "$name"' EXIT
                cp "$2" "$name" && env -i PATH="$PATH" JAVA_HOME="$3" $4 sh "$5" findings "$name"
                """;
        assertThat(Namespaces.run(
                        "sh",
                        "-c",
                        script,
                        "sh",
                        folder.toString(),
                        Samples.named("rxe-cm-reject").toString(),
                        home,
                        locale,
                        launcher.toString()))
                .contains("connect-rejected");
    }

    @ParameterizedTest
    @CsvSource({
        "analyze small, true",
        "io small --format csv, true",
        "analyze large, false",
        "analyze small.zst, false",
        "analyze small small, false",
        "analyze -i small, false",
        "analyze - --host small, false",
        "-r small -V, false"
    })
    void onlyABriefAnalysisGoesWithoutTheOptimisingCompiler(String arguments, boolean without) throws IOException {
        Samples.needProgram("sh");
        Files.copy(Samples.ROOT.resolve("rdmascope"), folder.resolve("rdmascope"));
        Path java = Files.createDirectories(folder.resolve("bin")).resolve("java");
        assertThat(Files.writeString(java, "#!/bin/sh\necho \"$@\"\n").toFile().setExecutable(true))
                .isTrue();
        Files.createFile(folder.resolve("small"));
        Files.createFile(folder.resolve("small.zst"));
        try (RandomAccessFile large =
                new RandomAccessFile(folder.resolve("large").toFile(), "rw")) {
            large.setLength(100_000_000);
        }
        String started = Namespaces.run(
                "sh", "-c", "cd \"$1\" && JAVA_HOME=$1 sh rdmascope $2", "sh", folder.toString(), arguments);
        assertThat(started.strip()).endsWith("rdmascope-cli.jar " + arguments);
        assertThat(started.contains("TieredStopAtLevel=1")).isEqualTo(without);
    }
}
