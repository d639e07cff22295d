package org.rdmascope.gui;

import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.text.Text;

/** Starts JavaFX, or says what it lacks. */
final class Desktop {
    private static final String ELSEWHERE =
            " On a server, capture there and look here: ssh HOST tcpdump -U -w - | rdmascope gui -";

    private static final String PACKAGES = "On Debian and Ubuntu: apt install libgtk-3-0 libxtst6 fonts-dejavu-core. "
            + "On Fedora and RHEL: dnf install gtk3 libXtst dejavu-sans-fonts.";

    /** JavaFX warns at every start that it is on the class path. The logger forgets its level unless it is held. */
    private static final java.util.logging.Logger JAVAFX_LOG = java.util.logging.Logger.getLogger("javafx");

    private Desktop() {}

    /** Runs the work on the window's thread. The exception's message is for the user. */
    static void start(Runnable work) throws IOException {
        String display = Objects.requireNonNullElse(System.getenv("DISPLAY"), "");
        if (System.getProperty("os.name").equals("Linux") && display.isEmpty()) {
            throw new IOException(
                    "there is no display: DISPLAY is not set. The window needs X11 or XWayland, or ssh -X."
                            + ELSEWHERE);
        }
        JAVAFX_LOG.setLevel(java.util.logging.Level.SEVERE);
        try {
            Platform.startup(() -> {});
            requireFont();
            Platform.runLater(work);
        } catch (RuntimeException | LinkageError e) {
            throw new IOException(explain(e, display), e);
        }
    }

    private static void requireFont() throws IOException {
        try {
            double unused = new Text("abc").getLayoutBounds().getWidth();
        } catch (RuntimeException | LinkageError e) {
            throw new IOException("the window cannot draw text: it needs a font, FreeType and Pango. " + PACKAGES, e);
        }
    }

    static String explain(Throwable failure, String display) {
        String said = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(String::valueOf)
                .collect(Collectors.joining("; "));
        if (said.contains("DISPLAY")) {
            return "cannot open the display '" + display + "'." + ELSEWHERE;
        }
        if (said.toLowerCase(Locale.ROOT).contains("gtk")
                || said.contains("UnsatisfiedLinkError")
                || said.contains("No toolkit")) {
            return "the window needs GTK 3, which is missing or cannot be loaded. " + PACKAGES;
        }
        return "JavaFX cannot start: " + said;
    }
}
