package org.rdmascope.gui.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks for files. The desktop's own dialogs cannot be driven by a test, so tests answer in their place. */
public interface FilePicker {
    /** A kind of file, with the suffix that a name without one gets. */
    record Kind(String title, String suffix) {}

    /** Empty if the user cancels. */
    List<Path> open(String title, Path folder);

    Optional<Path> save(String title, Path suggestion, List<Kind> kinds);
}
