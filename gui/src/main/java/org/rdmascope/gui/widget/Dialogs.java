package org.rdmascope.gui.widget;

import atlantafx.base.theme.Styles;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.model.Problem;
import org.rdmascope.text.Words;

/** The window's dialogs. None blocks the thread, so a capture goes on behind them. */
public final class Dialogs {
    public static final String STYLE_SHEET =
            Objects.requireNonNull(Dialogs.class.getResource("rdmascope.css")).toExternalForm();

    private final Window owner;
    private final Set<Problem> showing = new HashSet<>();

    public Dialogs(Window owner) {
        this.owner = owner;
    }

    /** One that is on the screen already is not shown again. */
    public void problem(Problem problem) {
        if (showing.add(problem)) {
            Dialog<ButtonType> dialog = message(
                    Nodes.icon(Feather.ALERT_OCTAGON, "dialog-icon", "error"),
                    problem.title(),
                    Nodes.capitalised(problem.message()),
                    ButtonType.CLOSE);
            dialog.setOnHidden(event -> showing.remove(problem));
            dialog.show();
        }
    }

    public void ask(String title, String question, Consumer<ButtonType> answered, ButtonType... answers) {
        Dialog<ButtonType> dialog =
                message(Nodes.icon(Feather.ALERT_TRIANGLE, "dialog-icon", "warning"), title, question, answers);
        dialog.setOnHidden(event -> answered.accept(Objects.requireNonNullElse(dialog.getResult(), ButtonType.CANCEL)));
        dialog.show();
    }

    private Dialog<ButtonType> message(Node icon, String title, String text, ButtonType... buttons) {
        String safe = text.lines().map(Words::printable).collect(Collectors.joining("\n"));
        VBox words = new VBox(
                8,
                Nodes.paragraph(Words.printable(title), Styles.TITLE_4),
                Nodes.named("dialog-message", Nodes.paragraph(safe)));
        words.setPrefWidth(460);
        return form("rdmascope", new HBox(14, icon, words), buttons);
    }

    /** One that the window waits for. */
    public Dialog<ButtonType> form(String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = create(title, content, buttons);
        Window own = dialog.getDialogPane().getScene().getWindow();
        own.addEventHandler(WindowEvent.WINDOW_SHOWN, shown -> {
            Subscription block = InputBlock.on(owner, own::requestFocus);
            own.addEventHandler(WindowEvent.WINDOW_HIDING, hiding -> block.unsubscribe());
        });
        return dialog;
    }

    private Dialog<ButtonType> create(String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.initModality(Modality.NONE);
        dialog.setTitle(title);
        dialog.getDialogPane().getStylesheets().add(STYLE_SHEET);
        StackPane frame = new StackPane(Nodes.styled(new BorderPane(content), "dialog-content"));
        // Under some window managers, openbox among them, a window that cannot be resized opens at its least size.
        frame.minHeightProperty()
                .bind(dialog.resizableProperty().map(resizable -> resizable ? 0 : StackPane.USE_PREF_SIZE));
        dialog.getDialogPane().setContent(frame);
        dialog.getDialogPane().getButtonTypes().setAll(buttons);
        return dialog;
    }

    /** One that stays open while the user works in the window. */
    public Dialog<ButtonType> beside(String title, Node content) {
        Dialog<ButtonType> dialog = create(title, content, ButtonType.CLOSE);
        dialog.setResizable(true);
        dialog.show();
        return dialog;
    }

    /** Runs the action when the button is pressed. The button is off while the form is not valid. */
    public Dialog<ButtonType> confirm(
            String title, Node content, String verb, ObservableValue<Boolean> invalid, Runnable action) {
        ButtonType go = new ButtonType(verb, ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog = form(title, content, ButtonType.CANCEL, go);
        Nodes.named("dialog-confirm", dialog.getDialogPane().lookupButton(go))
                .disableProperty()
                .bind(invalid);
        dialog.setOnHidden(event -> {
            if (go.equals(dialog.getResult())) {
                action.run();
            }
        });
        dialog.show();
        return dialog;
    }

    public void prompt(
            String title,
            String question,
            String suggestion,
            String verb,
            Predicate<String> valid,
            Consumer<String> answered) {
        TextField field = Nodes.named("dialog-input", new TextField(suggestion));
        field.setPrefColumnCount(24);
        confirm(
                title,
                new VBox(8, new Label(question), field),
                verb,
                field.textProperty().map(text -> !valid.test(text.strip())),
                () -> answered.accept(field.getText().strip()));
        field.requestFocus();
    }

    /** Labels beside their controls. */
    public static GridPane fields(List<Map.Entry<String, Node>> rows) {
        GridPane grid = Nodes.styled(new GridPane(), "form");
        rows.forEach(row -> {
            GridPane.setHgrow(row.getValue(), Priority.ALWAYS);
            grid.addRow(grid.getRowCount(), Nodes.whole(new Label(row.getKey())), row.getValue());
        });
        return grid;
    }
}
