package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.engine.Options;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.live.Destination;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.source.live.Plan;
import org.rdmascope.source.live.Source;
import org.rdmascope.store.Scratch;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The capture dialog's stop conditions and ring buffer, on a program that prints a file. */
class CaptureLimitsTest extends WindowDriver {
    private void prepare(String command) {
        onWindow(() -> {
            window.workspace.preferences.lastCapture.set(new Settings.LastCapture("", "", "", "", command));
            return true;
        });
        click("Capture on a remote host…");
        click("#tab-command");
    }

    private void set(String query, String text) {
        TextField field = (TextField) node(query);
        onWindow(() -> {
            field.setText(text);
            return true;
        });
    }

    @Test
    void itStopsAfterSoManyPackets() {
        Samples.needProgram("cat");
        prepare("cat '" + Samples.named("rxe-nvme") + "'");
        type("#stop-packets", "2x");
        see("#limits-fault", "whole number");
        assertThat(onWindow(() -> robot.lookup("#dialog-confirm").query().isDisabled()))
                .isTrue();
        set("#stop-packets", "20");
        click("#dialog-confirm");
        see("#status-live", "Stopped: 20 packets captured");
    }

    @Test
    void itStopsAfterSoManySeconds() {
        Samples.needProgram("tail");
        prepare("tail -c +1 -f '" + Samples.named("rxe-depth-exceeded") + "'");
        type("#stop-seconds", "1");
        click("#dialog-confirm");
        see("#status-live", "Stopped: ");
    }

    @Test
    void aRingKeepsItsLastFiles() throws IOException {
        Samples.needProgram("cat");
        Path large = folder.resolve("large.pcap");
        BenchmarkTraffic.main(new String[] {"roce", "40000", large.toString()});
        Path ring = Files.createDirectory(folder.resolve("ring"));
        prepare("cat '" + large + "'");
        click("#ring");
        see("#limits-fault", "Name a file");
        set("#ring-file", folder.resolve("absent/ring.pcapng").toString());
        see("#limits-fault", "does not exist");
        answers.add(ring.resolve("ring.pcapng"));
        click("#ring-choose");
        set("#ring-files", "2");
        set("#ring-megabytes", "1");
        picture("capture-ring");
        click("#dialog-confirm");
        see("#status-live", "Stopped: ");
        try (Stream<Path> files = Files.list(ring)) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .hasSize(2)
                    .allMatch(name -> name.startsWith("ring_") && !name.startsWith("ring_00001"));
        }
        click("#close");
        node("#samples");
    }

    @Test
    void aRingGoesOnWhenTheWindowIsFull() throws IOException {
        Path saved = folder.resolve("all.pcapng");
        try (InputStream in = Files.newInputStream(Samples.named("rxe-nvme"));
                LiveCapture live = LiveCapture.start(
                        Source.stream("a pipe", in),
                        Plan.UNLIMITED.savingTo(new Destination.OneFile(saved, CaptureFormat.PCAPNG)));
                IndexedCapture capture = new IndexedCapture("a pipe", null, Options.DEFAULT, Scratch.standard())) {
            capture.follow(live, 10_000);
            assertThat(capture.store().count()).isBetween(10L, 200L);
            assertThat(capture.report()).isNotNull();
        }
        assertThat(Trace.of(saved).frames()).hasSize(612);
    }
}
