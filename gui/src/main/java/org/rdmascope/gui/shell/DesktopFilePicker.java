package org.rdmascope.gui.shell;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The desktop's file dialogs. */
public record DesktopFilePicker(Window owner) implements FilePicker {
    @Override
    public List<Path> open(String title, Path folder) {
        List<File> chosen = chooser(title, folder).showOpenMultipleDialog(owner);
        return chosen == null ? List.of() : chosen.stream().map(File::toPath).toList();
    }

    @Override
    public Optional<Path> save(String title, Path suggestion, List<Kind> kinds) {
        FileChooser chooser = chooser(title, suggestion.toAbsolutePath().resolveSibling("."));
        chooser.setInitialFileName(String.valueOf(suggestion.getFileName()));
        kinds.forEach(kind -> chooser.getExtensionFilters()
                .add(new FileChooser.ExtensionFilter(
                        kind.title() + " (*." + kind.suffix() + ")", "*." + kind.suffix())));
        File chosen = chooser.showSaveDialog(owner);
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

    private static FileChooser chooser(String title, Path folder) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        if (Files.isDirectory(folder)) {
            chooser.setInitialDirectory(folder.toAbsolutePath().normalize().toFile());
        }
        return chooser;
    }
}
