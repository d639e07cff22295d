package org.rdmascope.gui.shell;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.model.View;
import org.rdmascope.testing.Trace;

/** Production connections never close, so no view may wait for that. */
class LiveViewsTest extends WindowDriver {
    private void follow(String sample, int frames) throws IOException {
        Path file = Files.write(
                folder.resolve("growing.pcap"),
                Trace.sample(sample).keeping(number -> number <= frames).pcap());
        onWindow(() -> {
            window.workspace.open(Origin.growing(file));
            return true;
        });
        until("its packets", () -> capture() != null && capture().packets.displayedCount() == frames);
    }

    private void seeRows(View view, ResultTable<?> table) throws IOException {
        click(view.title);
        until(
                view.title + " with rows",
                () -> capture().view.get() == view && table.window.shown.get().size() > 0);
        picture("live-" + view.name().toLowerCase(Locale.ROOT));
    }

    @Test
    void aConnectionThatStaysOpenIsInEveryView() throws IOException {
        follow("rxe-nvme", 400);
        seeRows(View.FLOWS, capture().flows);
        seeRows(View.SESSIONS, capture().sessions);
        seeRows(View.KEYS, capture().keys.table);
        seeRows(View.IO, capture().io);
        seeRows(View.CONNECTIONS, capture().connections);
        assertFalse(onWindow(() -> capture().reading.hasEnded()));
    }

    @Test
    void itsFindingIsShownBeforeStop() throws IOException {
        follow("rxe-rnr-exhausted", 20);
        click(View.FINDINGS.title);
        until(
                "its finding",
                () -> capture().findings.shown.get() != null
                        && capture()
                                .findings
                                .shown
                                .get()
                                .finding()
                                .value()
                                .rule()
                                .id()
                                .equals("receiver-not-ready"));
        assertFalse(onWindow(
                () -> capture().reading.hasEnded() || !capture().capture.isOpen(1)));
    }
}
