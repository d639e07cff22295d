package org.rdmascope.output.report;

import org.rdmascope.model.Sentence;

/** A labelled sentence of a report. The text may quote packets. */
public record Line(String label, Sentence sentence) {
    /** For words that name no frame. */
    public Line(String label, String text) {
        this(label, Sentence.plain(text));
    }

    public String text() {
        return sentence.words();
    }
}
