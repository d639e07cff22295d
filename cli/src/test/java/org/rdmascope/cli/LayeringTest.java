package org.rdmascope.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rdmascope.output.table.OperationTable;

class LayeringTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar") && !location.contains("lambda-classes"))
            .importPackages("org.rdmascope");

    /** From the bottom up. A layer may use those before it. */
    private static final List<String> LAYERS = List.of(
            "text",
            "model",
            "wire",
            "source",
            "packet",
            "taps",
            "transport",
            "protocol",
            "grammar",
            "analysis",
            "diagnosis",
            "engine",
            "store",
            "output",
            "browse",
            "api",
            "cli");

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        var layers = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture();
        for (String layer : LAYERS) {
            layers = layers.layer(layer).definedBy("org.rdmascope." + layer + "..");
        }
        for (int i = 0; i < LAYERS.size(); i++) {
            layers = layers.whereLayer(LAYERS.get(i))
                    .mayOnlyAccessLayers(LAYERS.subList(0, i + 1).toArray(String[]::new));
        }
        layers.check(PRODUCT);
    }

    @Test
    void onlyTheEngineKnowsATransportsTrackerOrAProtocolsSession() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..transport..", "..engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..transport.ib..", "..transport.iwarp..")
                .because("each analysis is written once, over transport-neutral events")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackage("..rdmascope.protocol..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("..rdmascope.protocol.*..").and(not(resideInAPackage("..protocol.spi.."))))
                .check(PRODUCT);
    }

    @Test
    void generatedParsersAreUsedOnlyWhereBytesAreDecoded() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..rdmascope.analysis..",
                        "..rdmascope.diagnosis..",
                        "..rdmascope.output..",
                        "..rdmascope.cli..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(io.kaitai.struct.KaitaiStruct.class)
                .check(PRODUCT);
    }

    @Test
    void nativeCodeStaysInLiveCaptureAndTheDesktopStaysOut() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..source.live..")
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

    /** Only Maven's build gives them classes of their own. */
    @Test
    void noLambdaOfTheEngineIsLinkedAtRunTime() {
        assertThat(OperationTable.TABLE.rank().getClass().getName()).matches(".*OperationTable\\$\\$Lambda\\d+");
    }
}
