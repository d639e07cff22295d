package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import org.junit.jupiter.api.Test;
import org.rdmascope.browse.follow.ConversationLine;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Trace;

/** Follow and Export Data. */
class BytesTest extends WindowDriver {
    private static final String TEXT = "0123456789abcdef".repeat(200);

    private static Dialogue talk() {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        link.write(Side.ACTIVE, 0x1100, 0, TEXT.getBytes(StandardCharsets.US_ASCII));
        link.write(Side.PASSIVE, 0x2200, 0, "thank you\nvery\u001b much".getBytes(StandardCharsets.US_ASCII));
        return link;
    }

    private Path openAt(Trace trace, long frame) throws IOException {
        Path file = Files.write(folder.resolve("talk.pcap"), trace.pcap());
        open(file);
        goTo(frame);
        return file;
    }

    private void goTo(long frame) {
        onWindow(() -> {
            capture().navigation.jumpTo(frame);
            return true;
        });
        until(
                "the frame",
                () -> capture().selection.focus.get().frame() == frame
                        && !capture().selection.isIncomplete());
    }

    private List<ConversationLine> lines() {
        return List.copyOf(robot.lookup("#conversation")
                .<ListView<ConversationLine>>query()
                .getItems());
    }

    private List<String> texts() {
        return lines().stream().map(ConversationLine::text).toList();
    }

    private void pick(String box, int index) {
        ComboBox<?> choice = (ComboBox<?>) node(box);
        onWindow(() -> {
            choice.getSelectionModel().select(index);
            return true;
        });
    }

    private void follow() {
        choose("Follow Its Data");
        node("#conversation");
        until("its end", () -> !lines().isEmpty() && window.workspace.background.isIdle());
    }

    private void export(String name, String... options) {
        answers.add(folder.resolve(name));
        choose("Export Data…");
        Stream.of(options).forEach(this::click);
        click("#dialog-confirm");
    }

    @Test
    void bothDirectionsShowAsHexOrTextAndALineLeadsToItsFrame() throws IOException {
        openAt(talk().trace.without(5), 4);
        follow();
        until(
                "the dump",
                () -> texts().contains("missing: bytes 1024 to 2047")
                        && lines().stream().anyMatch(line -> line.from() == Side.PASSIVE));
        List<String> dump = onWindow(this::texts);
        assertThat(dump.get(dump.indexOf("missing: bytes 1024 to 2047") + 1)).startsWith("00000800  30 31");
        see("#conversation-state", "lacks bytes");
        pick("#conversation-form", 1);
        until("text", () -> texts().contains("very. much"));
        pictures("follow-hole");
        pick("#conversation-direction", 2);
        until("one direction", () -> lines().stream().noneMatch(line -> line.from() == Side.ACTIVE));
        long frame = onWindow(() -> lines().stream()
                .filter(line -> line.text().equals("thank you"))
                .findFirst()
                .orElseThrow()
                .frame());
        assertThat(frame).isGreaterThan(6);
        click("    thank you");
        until("its frame", () -> capture().packets.selectedFrame() == frame);

        answers.add(folder.resolve("talk.txt"));
        click("#conversation-save");
        see("#status-message", "named in it");
        assertThat(folder.resolve("talk.txt")).content().contains("# missing: bytes 1024 to 2047", "thank you");
    }

    @Test
    void aLongConversationIsPagedAndOpensAtTheSelectedMessage() throws IOException {
        open("rxe-nvme");
        goTo(449);
        follow();
        assertThat(onWindow(this::lines)).hasSizeLessThan(5000).anyMatch(line -> line.frame() == 449);
        pictures("follow");
        String before =
                onWindow(() -> robot.lookup("#conversation-page").queryLabeled().getText());
        assertThat(before).matches("Page [2-9] of [2-9]");
        click("#conversation-first");
        see("#conversation-page", "Page 1 of");
        click("#conversation-next");
        see("#conversation-page", "Page 2 of");
    }

    @Test
    void aLiveCaptureIsFollowedFromItsIndex() {
        byte[] stream = talk().trace.pcap();
        onWindow(() -> {
            window.workspace.open(org.rdmascope.gui.model.Origin.standardInput(new ByteArrayInputStream(stream)));
            return true;
        });
        until("its end", () -> capture() != null && capture().reading.hasEnded());
        goTo(4);
        follow();
        until("both messages", () -> texts().stream().anyMatch(text -> text.contains("thank you")));
        assertThat(onWindow(this::texts).get(0)).isEqualTo("write of 3200 bytes from 192.0.2.1, frame 4");
    }

    @Test
    void aMessageIsSavedPrivatelyAndNeverOverTheCapture() throws IOException {
        Path capture = openAt(talk().trace, 6);
        export("message.bin");
        see("#status-message", "Saved the write of 3200 bytes");
        assertThat(folder.resolve("message.bin")).hasContent(TEXT);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("message.bin"))))
                .isEqualTo("rw-------");
        export("talk.pcap");
        node("#dialog-message");
        assertThat(capture).hasBinaryContent(talk().trace.pcap());
        closeDialogs();

        goTo(1);
        export("nothing.bin");
        see("#dialog-message", "is no part of a Send");
        assertThat(folder.resolve("nothing.bin")).doesNotExist();
    }

    @Test
    void missingBytesAreNamedAndNotWritten() throws IOException {
        openAt(talk().trace.without(5), 4);
        export("part.bin");
        see("#dialog-message", "lacks bytes 1024 to 2047");
        pictures("export-lack");
        assertThat(folder.resolve("part.bin")).hasContent(TEXT.substring(0, 1024));
        closeDialogs();
        export("part.txt", "#data-hex");
        see("#dialog-message", "names each hole");
        assertThat(folder.resolve("part.txt")).content().contains("# missing: bytes 1024 to 2047\n00000800  30 31");
    }

    @Test
    void aCommandsDataIsSavedWhole() throws IOException {
        open("siw-iser-lio-parallel");
        goTo(255);
        answers.add(folder.resolve("blocks.bin"));
        choose("Export Data…");
        click("#data-command");
        pictures("export-data");
        click("#dialog-confirm");
        see("#status-message", "Saved the data of WRITE(10)");
        assertThat(folder.resolve("blocks.bin")).hasSize(16_384);
    }
}
