package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.gui.model.View;
import org.rdmascope.output.stats.Ladder;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.testing.Samples;

/** Two captures of one path, opened together. */
class TwoTapsTest extends WindowDriver {
    private static final Path TAPS = Samples.ROOT.resolve("testing/captures/paths");

    private void openBoth(String name) {
        open(TAPS.resolve(name + ".client.pcap.gz"), TAPS.resolve(name + ".server.pcap.gz"));
    }

    private List<Long> lostRungs() {
        return capture().ladder.shown.get().rungs().stream()
                .filter(Ladder.Rung::isLoss)
                .map(rung -> rung.trail().firstSeen().frame())
                .toList();
    }

    @Test
    void eachPacketNamesItsTapAndALostOneIsMarked() throws IOException {
        openBoth("rxe-path-drop");
        click("#tab-packets");
        node("Tap");
        node("rxe-path-drop.server.pcap.gz");
        onWindow(() -> {
            capture().navigation.jumpTo(25);
            return true;
        });
        node("RC Send Only QP=0x0000da PSN=10175844 [Lost between the taps]");
        PacketRow lost = onWindow(() -> capture().packets.selected.get());
        assertThat(lost.fields()).containsExactly("rxe-path-drop.client.pcap.gz");
        assertThat(lost.colour()).isEqualTo(ColourRule.Colour.RED);
        picture("taps-packets");
        click("#theme");
        picture("dark-taps-packets");
        open("rxe-nvme");
        assertThat(onWindow(() -> capture().packets.style.get().fields())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rxe-path-drop",
                "rxe-path-drop-back",
                "rxe-path-corrupt",
                "rxe-path-mtu",
                "rxe-path-drop-and-tap-loss",
                "siw-path-drop",
                "siw-path-tap-loss"
            })
    void noPacketIsDissectedTwice(String name) throws IOException {
        openBoth(name);
        PacketStore store = onWindow(() -> capture().capture.store());
        StoreReader reader = store.reader();
        for (long frame = 1; frame <= store.count(); frame++) {
            DissectedFrame packet = reader.read(frame);
            for (String field : List.of("eth.src", "rdma.tap", "rdma.tap.lost")) {
                assertThat(FieldReader.of(FieldNames.get(field)).read(packet).count())
                        .as("%s in frame %d", field, frame)
                        .isLessThan(2);
            }
        }
    }

    @Test
    void theLadderReachesEveryLossOfTheSelectedHop() throws IOException {
        openBoth("rxe-path-drop");
        click("#tab-path");
        see("#ladder-count", "5 lost");
        assertThat(onWindow(this::lostRungs)).containsExactly(25L, 45L, 92L, 133L, 337L);
        click("#previous-mishap");
        until("the last loss", () -> capture().selection.focus.get().frame() == 337);
        click("#next-mishap");
        until("the first loss", () -> capture().selection.focus.get().frame() == 25);
        picture("taps-ladder");
        onWindow(() -> {
            capture().hops.window.select(1);
            return true;
        });
        until(
                "the way back",
                () -> capture().ladder.shown.get().first().from().toString().equals("192.0.2.2"));
        Node ladder = node("#ladder");
        onWindow(() -> {
            capture().hops.window.select(0);
            return true;
        });
        until(
                "the way there",
                () -> capture().ladder.shown.get().first().from().toString().equals("192.0.2.1"));
        robot.clickOn(onWindow(() -> ladder.localToScreen(200, 44 + 2.5 * 28)));
        until(
                "the lost packet",
                () -> capture().view.get() == View.PACKETS && capture().packets.selectedFrame() == 25);
    }

    @Test
    void aFindingNumbersItsFramesAsTheListDoes() throws IOException {
        openBoth("rxe-path-drop");
        click("#tab-findings");
        Node summary = node("#finding-summary");
        List<Node> links = onWindow(() -> List.copyOf(summary.lookupAll(".text-link")));
        assertThat(links)
                .map(link -> ((Text) link).getText())
                .containsExactlyInAnyOrder("25", "45", "92", "133", "337");
        picture("taps-finding");
        click("#theme");
        picture("dark-taps-finding");
        robot.clickOn(links.stream()
                .filter(link -> ((Text) link).getText().equals("92"))
                .findFirst()
                .orElseThrow());
        until(
                "its packet",
                () -> capture().packets.selectedFrame() == 92
                        && capture().packets.selected.get().columns().info().contains("Lost"));
    }
}
