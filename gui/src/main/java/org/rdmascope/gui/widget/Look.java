package org.rdmascope.gui.widget;

import javafx.beans.value.ObservableValue;
import javafx.scene.text.Font;
import org.rdmascope.gui.settings.Preferences;

/** What a widget needs of the user's settings. {@code scale} is the factor on the size of text. */
public record Look(Preferences preferences, Dialogs dialogs, ObservableValue<Double> scale) {
    private static final double TEXT_SIZE = 12;

    public Font font(boolean monospaced) {
        return Font.font(monospaced ? Surface.MONOSPACED.getFamily() : null, scaled(TEXT_SIZE));
    }

    /** A length that goes with the size of text. */
    public double scaled(double usual) {
        return Math.rint(usual * scale.getValue());
    }
}
