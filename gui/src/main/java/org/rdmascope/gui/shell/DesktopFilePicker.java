package org.rdmascope.gui.shell;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.paint.Color;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.stage.StageStyle;
import javafx.stage.Window;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.rdmascope.gui.widget.InputBlock;

/** The desktop's file dialogs. */
public record DesktopFilePicker(Window owner) implements FilePicker {
    private static final double RAISE_MILLIS = 200;

    @Override
    public List<Path> open(String title, Path folder) {
        List<File> chosen = ask(chooser(title, folder)::showOpenMultipleDialog);
        return chosen == null ? List.of() : chosen.stream().map(File::toPath).toList();
    }

    @Override
    public Optional<Path> save(String title, Path suggestion, List<Kind> kinds) {
        FileChooser chooser = chooser(title, suggestion.toAbsolutePath().resolveSibling("."));
        chooser.setInitialFileName(String.valueOf(suggestion.getFileName()));
        kinds.forEach(kind -> chooser.getExtensionFilters()
                .add(new FileChooser.ExtensionFilter(
                        kind.title() + " (*." + kind.suffix() + ")", "*." + kind.suffix())));
        File chosen = ask(chooser::showSaveDialog);
        if (chosen == null) {
            return Optional.empty();
        }
        // GTK leaves the name as it is when another kind is chosen. A file that the dialog did not ask about is not
        // replaced.
        Kind kind = kinds.get(Math.max(0, chooser.getExtensionFilters().indexOf(chooser.getSelectedExtensionFilter())));
        String name = chosen.getName();
        String usual = "." + kinds.get(0).suffix();
        String stem = name.endsWith(usual) ? name.substring(0, name.length() - usual.length()) : name;
        Path suffixed = chosen.toPath().resolveSibling(stem + "." + kind.suffix());
        return Optional.of(
                (name.endsWith(usual) || !name.contains(".")) && Files.notExists(suffixed)
                        ? suffixed
                        : chosen.toPath());
    }

    /** A file dialog fixes the size of its owner and of that one's owner, which un-maximises them. So an invisible window of its own owns it. */
    private <T> @Nullable T ask(Function<Window, @Nullable T> dialog) {
        Stage standIn = new Stage(StageStyle.TRANSPARENT);
        standIn.setTitle("rdmascope");
        standIn.setScene(new Scene(new Group(), 1, 1, Color.TRANSPARENT));
        standIn.setX(owner.getX() + owner.getWidth() / 2);
        standIn.setY(owner.getY() + owner.getHeight() / 2);
        standIn.show();
        // After another dialog, the window manager leaves the keys with the main window. Raising the stand-in gives
        // them to its dialog.
        Timeline raising = new Timeline(new KeyFrame(Duration.millis(RAISE_MILLIS), event -> {
            if (owner.isFocused()) {
                standIn.toFront();
            }
        }));
        raising.setCycleCount(Animation.INDEFINITE);
        raising.play();
        Subscription block = InputBlock.on(owner, standIn::toFront).and(raising::stop);
        try {
            return dialog.apply(standIn);
        } finally {
            block.unsubscribe();
            standIn.hide();
            owner.requestFocus();
        }
    }

    private static FileChooser chooser(String title, Path folder) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        if (Files.isDirectory(folder)) {
            chooser.setInitialDirectory(folder.toAbsolutePath().normalize().toFile());
        }
        return chooser;
    }
}
