package org.rdmascope.gui.view;

import java.util.List;
import java.util.regex.Pattern;

/** Rewords advice that names our command line, so that it names the window's menus and tabs. */
public final class InTheWindow {
    private record Wording(Pattern onTheCommandLine, String here) {
        Wording(String onTheCommandLine, String here) {
            this(Pattern.compile(onTheCommandLine), here);
        }
    }

    private static final List<Wording> WORDINGS = List.of(
            new Wording("(?:-V )?-Y ([\\w.]*\\w|'[^']*')", "the display filter $1"),
            new Wording("'rdmascope sessions'", "The Sessions tab"),
            new Wording("'rdmascope path'", "The Taps tab"),
            new Wording("'rdmascope io'", "the I/O tab"),
            new Wording("'rdmascope explain [^']*'", "The I/O tab"),
            new Wording("rdmascope -D", "Capture > Start"),
            new Wording("-d \\S+==\\S*\\w", "Analyze > Decode As"));

    private InTheWindow() {}

    public static String words(String advice) {
        String text = advice;
        for (Wording wording : WORDINGS) {
            text = wording.onTheCommandLine().matcher(text).replaceAll(wording.here());
        }
        return text;
    }
}
