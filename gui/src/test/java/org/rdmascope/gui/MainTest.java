package org.rdmascope.gui;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @CsvSource(
            delimiter = '|',
            value = {
                "x.pcap | 2 | there is no display",
                "-f udp | 1 | -f is a capture filter and needs -i",
                "--follow - | 1 | --follow needs one file",
                "--help | 0 | --follow"
            })
    void withNoDisplayItSaysWhatIsWrong(String arguments, int status, String words)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments.split(" ", -1)));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("DISPLAY");
        Process process = builder.start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains(words)
                .doesNotContain("Exception");
        assertEquals(status, process.waitFor());
    }

    @Test
    void theToolkitsFailuresAreExplained() {
        assertThat(Desktop.explain(new UnsupportedOperationException("Unable to open DISPLAY"), ":9"))
                .startsWith("cannot open the display ':9'");
        assertThat(Desktop.explain(
                        new RuntimeException(new UnsupportedOperationException("Unable to load glass GTK library.")),
                        ":0"))
                .contains("apt install libgtk-3-0");
    }

    @Test
    void modelsKnowNoControlsAndNothingHereKnowsAProtocol() {
        JavaClasses gui = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("org.rdmascope.gui");
        slices().matching("org.rdmascope.gui.(*)..").should().beFreeOfCycles().check(gui);
        noClasses()
                .that()
                .resideInAnyPackage("..gui.model..", "..gui.settings..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx.scene..", "javafx.stage..", "javafx.application..")
                .check(gui);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..rdmascope.transport..",
                        "..packet.decode..",
                        "..rdmascope.protocol.*..",
                        "..rdmascope.wire.gen..")
                .check(gui);
    }
}
