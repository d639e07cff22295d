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
    private static final String HOME = System.getProperty("java.home");

    @TempDir
    Path folder;

    /** The launcher, beside a jar that leads to the classes under test. */
    private Path install() throws IOException {
        Samples.needProgram("sh");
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
        Files.writeString(folder.resolve(".archived"), HOME + "/bin/java " + jar + "\n");
        return launcher;
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_OPTS=, UseSerialGC true",
        "JAVA_OPTS=, ArchiveRelocationMode 0",
        "JAVA_OPTS=-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=1, ArchiveRelocationMode 1",
        "JAVA_OPTS=-XX:+TieredCompilation, TieredStopAtLevel 4",
        "JAVA_OPTS=-Xmx1g, InitialHeapSize 117440512",
        "JAVA_OPTS=-Xmx64m, MaxHeapSize 67108864",
        "JAVA_OPTS=-XX:+UseG1GC, UseG1GC true",
        "JAVA_OPTS=-XX:+UseZGC -Xmx256m, UseZGC true",
        "JAVA_OPTS=@options, UseParallelGC true",
        "JAVA_TOOL_OPTIONS=-XX:+UseParallelGC, UseParallelGC true",
        "JAVA_TOOL_OPTIONS=-Xms200m, InitialHeapSize 209715200",
        "JDK_JAVA_OPTIONS=-XX:+UseG1GC, UseG1GC true",
        "JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=4, TieredStopAtLevel 4",
        "JDK_JAVA_OPTIONS=-XX:MaxTenuringThreshold=7, MaxTenuringThreshold 7"
    })
    void theUsersOptionsWin(String variable, String flagAndValue) throws IOException {
        install();
        Files.writeString(folder.resolve("options"), "-XX:+UseParallelGC");
        assertThat(Namespaces.run(
                        "sh",
                        "-c",
                        "cd \"$1\" && env -i PATH=\"$PATH\" JAVA_HOME=\"$2\" \"$3 -XX:+PrintFlagsFinal\" sh rdmascope findings \"$4\"",
                        "sh",
                        folder.toString(),
                        HOME,
                        variable,
                        Samples.named("rxe-cm-reject").toAbsolutePath().toString()))
                .containsPattern(" " + flagAndValue.replace(" ", " += ") + " ")
                .contains("connect-rejected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "LANG=C", "LC_ALL=POSIX", "LANG=xx_XX.UTF-8"})
    void theLauncherOpensAnyNameInAnyLocale(String locale) throws IOException {
        Path launcher = install();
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
                        HOME,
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
