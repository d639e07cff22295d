package org.rdmascope.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.rdmascope");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("org.rdmascope.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void analysesAndRulesKnowNoTransportsHeaders() {
        noClasses()
                .that()
                .resideInAnyPackage("..rdmascope.analysis..", "..rdmascope.rules..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..rdmascope.track..", "..rdmascope.protocol..")
                .because("each analysis is written once, over transport-neutral events")
                .check(PRODUCT);
    }

    @Test
    void generatedParsersAreUsedOnlyWhereBytesAreDecoded() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..rdmascope.analysis..",
                        "..rdmascope.rules..",
                        "..rdmascope.table..",
                        "..rdmascope.report..",
                        "..rdmascope.cli..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(io.kaitai.struct.KaitaiStruct.class)
                .check(PRODUCT);
    }

    @Test
    void theCommandLineHoldsNoProtocolLogic() {
        noClasses()
                .that()
                .resideInAPackage("..rdmascope.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..rdmascope.track..", "..rdmascope.protocol.*..")
                .check(PRODUCT);
    }

    @Test
    void nativeCodeStaysInLiveCaptureAndTheDesktopStaysOut() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..rdmascope.live..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.pcap4j..", "com.sun.jna..")
                .check(PRODUCT);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "java.awt..")
                .check(PRODUCT);
    }

    @Test
    void thereIsNoGlobalState() {
        fields().that()
                .areStatic()
                .and()
                .haveNameNotContaining("$")
                .should()
                .beFinal()
                .because("captures are analysed side by side in one JVM")
                .check(PRODUCT);
    }
}
