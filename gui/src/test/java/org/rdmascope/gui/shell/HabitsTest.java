package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.settings.SettingsFile;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Keys, comments, colours and dialogs, as a Wireshark user expects them. */
class HabitsTest extends WindowDriver {
    private Path pcapngCopy() throws IOException {
        open("rxe-depth-exceeded");
        Path copy = folder.resolve("copy.pcapng");
        answers.add(copy);
        choose("Save As…");
        see("#status-message", "Saved 57 packets");
        open(copy);
        click("#tab-packets");
        return copy;
    }

    private void comment(long frame, String words) {
        onWindow(() -> {
            capture().navigation.jumpTo(frame);
            return true;
        });
        choose("Packet Comments…");
        TextArea area = (TextArea) node("#comment-0");
        onWindow(() -> {
            area.setText(words);
            return true;
        });
        click("#dialog-confirm");
        until("the change", () -> capture().comments.areUnsaved());
    }

    private static List<String> comments(Path file) {
        return Trace.of(file).frames().stream()
                .flatMap(frame -> frame.comments.stream().map(text -> frame.number + " " + text))
                .toList();
    }

    @Test
    void commentsAreSavedIntoTheOpenFile() throws IOException {
        Path file = pcapngCopy();
        Set<PosixFilePermission> shared = PosixFilePermissions.fromString("rw-r-----");
        Files.setPosixFilePermissions(file, shared);
        comment(3, "first");
        comment(9, "second");
        press(KeyCode.CONTROL, KeyCode.S);
        see("#status-message", "Saved the comments of 2 packets");
        assertThat(comments(file)).containsExactly("3 first", "9 second");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(shared);
        until("no star", () -> stage.getTitle().startsWith("copy"));

        comment(3, "");
        comment(9, "third");
        click("#close");
        click("Save");
        node("#samples");
        assertThat(comments(file)).containsExactly("9 third");
        assertThat(Trace.of(file).pcap())
                .isEqualTo(Trace.sample("rxe-depth-exceeded").pcap());
    }

    @Test
    void aFileThatAnotherProgramChangedIsLeftAlone() throws IOException {
        Path file = pcapngCopy();
        comment(3, "mine");
        Files.move(Files.writeString(folder.resolve("theirs"), "theirs"), file, StandardCopyOption.REPLACE_EXISTING);
        click("#save");
        see("#dialog-message", "another program has changed it");
        assertThat(file).hasContent("theirs");
        assertThat(onWindow(() -> capture().comments.areUnsaved())).isTrue();
    }

    @Test
    void tabLeavesTheCommentBox() {
        open("rxe-nvme");
        choose("Packet Comments…");
        TextArea area = (TextArea) node("#comment-0");
        type("#comment-0", "a");
        robot.push(KeyCode.TAB);
        until("a button with the keys", () -> area.getScene().getFocusOwner() instanceof Button);
        String typed = onWindow(area::getText);
        assertThat(typed).isEqualTo("a");
    }

    @Test
    void theKeyboardOpensTheMenuOfARow() throws IOException {
        open("rxe-nvme");
        click("#tab-packets");
        until(
                "the keys in the list",
                () -> "packets-table".equals(stage.getScene().getFocusOwner().getId()));
        press(KeyCode.SHIFT, KeyCode.F10);
        node("Copy Summary");
        closeDialogs();
        click("#tab-io");
        until(
                "the keys in the table",
                () -> "io-table".equals(stage.getScene().getFocusOwner().getId())
                        && capture().io.selected.get() != null);
        press(KeyCode.CONTEXT_MENU);
        node("Copy Row");
    }

    /** A modal window of JavaFX's own would un-maximise this one. */
    @Test
    void theWindowWaitsForADialogThatIsNotModal() {
        open("rxe-nvme");
        Node theme = node("#theme");
        choose("Export Specified Packets…");
        Node confirm = node("#dialog-confirm");
        assertThat(onWindow(() -> ((Stage) confirm.getScene().getWindow()).getModality()))
                .isEqualTo(Modality.NONE);
        robot.clickOn(theme);
        click("Cancel");
        until(
                "no dialog",
                () -> Window.getWindows().stream().noneMatch(other -> other instanceof Stage && !other.equals(stage)));
        assertThat(onWindow(window.workspace.preferences.theme::get)).isEqualTo(Settings.Theme.LIGHT);
        click("#theme");
        until("the other theme", () -> window.workspace.preferences.theme.get() == Settings.Theme.DARK);
    }

    private void untilColour(ColourRule.Colour colour) {
        until(
                "a row in " + colour,
                () -> capture().packets.window.shown.get().rows().get(0).colour() == colour);
    }

    @Test
    void colouringRulesAreEditedAndReordered() throws IOException {
        open("rxe-depth-exceeded");
        untilColour(ColourRule.SETUP.colour());
        choose("Colouring Rules…");
        type("#rule-filter", "frame.number == 1");
        click("#rule-add");
        untilColour(ColourRule.Colour.ORANGE);
        for (int i = 0; i <= ColourRule.STANDARD.indexOf(ColourRule.SETUP); i++) {
            click("#rule-down");
        }
        untilColour(ColourRule.SETUP.colour());
        click(ColourRule.SETUP.name());
        type("#rule-filter", "(");
        assertThat(onWindow(() -> robot.lookup("#rule-change").query().isDisabled()))
                .isTrue();
        TextField filter = (TextField) node("#rule-filter");
        onWindow(() -> {
            filter.setText("frame.number == 2");
            return true;
        });
        click("#rule-change");
        untilColour(ColourRule.Colour.ORANGE);
        List<ColourRule> edited = onWindow(window.workspace.preferences::allColourRules);
        until(
                "the settings",
                () -> new Preferences(new SettingsFile(folder.resolve("settings.json"))
                                .load()
                                .settings())
                        .allColourRules()
                        .equals(edited));
        click("#rule-restore");
        Settings restored = onWindow(window.workspace.preferences::snapshot);
        assertThat(restored.standardColours()).isTrue();
        assertThat(restored.colourRules()).map(ColourRule::filter).containsExactly("frame.number == 1");
    }

    @Test
    void aBadCrcThatTheReceiverTookIsNotRed() throws IOException {
        Trace rewritten = Trace.sample("rxe-all-operations");
        rewritten.frames().forEach(frame -> frame.bytes[frame.offset + frame.captured - 1] ^= 1);
        open(Files.write(folder.resolve("rewritten.pcap"), rewritten.pcap()));
        click("#tab-packets");
        List<PacketRow> rows =
                onWindow(() -> capture().packets.window.shown.get().rows());
        assertThat(rows)
                .anyMatch(row -> row.columns().info().contains("Bad ICRC"))
                .noneMatch(row -> row.colour() == ColourRule.Colour.RED);

        Path taps = Samples.ROOT.resolve("testing/captures/paths");
        open(taps.resolve("rxe-path-corrupt.server.pcap.gz"));
        onWindow(() -> {
            capture().packets.applyFilter("rdma.icrc == 0");
            return true;
        });
        until("red rows", () -> {
            List<PacketRow> refused = capture().packets.window.shown.get().rows();
            return !refused.isEmpty() && refused.stream().allMatch(row -> row.colour() == ColourRule.Colour.RED);
        });
    }

    @Test
    void theStartPageOffersSamplesByProblem() {
        assertThat(onWindow(stage::getIcons)).isNotEmpty();
        assertThat(robot.from(node("#samples")).lookup(".hyperlink").queryAll()).hasSize(6);
        click("It will not connect");
        see("#headline", "refused the connection");
        choose("Manual");
        Node page = node("#manual-page");
        assertThat(robot.from(page).lookup(".title-2").queryAs(Text.class).getText())
                .isEqualTo("Start from your problem");
    }
}
