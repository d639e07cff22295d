package org.rdmascope.gui.view;

import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.rdmascope.gui.widget.Nodes;

/** A paragraph in which "frame 12", "frames 3, 5 and 8" and "#12" lead to those frames. */
final class LinkedText extends TextFlow {
    private static final Pattern FRAMES = Pattern.compile(
            "(?:\\b[Ff]rames? |(?<!\\w)#)\\d{1,18}\\b(?:(?:, | and | to )\\d{1,18}(?=[,;:)]|\\.(?!\\d)| and | to |$))*");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    LinkedText(String text, LongConsumer jump) {
        int done = 0;
        for (Matcher phrase = FRAMES.matcher(text); phrase.find(); ) {
            for (Matcher number = NUMBER.matcher(text).region(phrase.start(), phrase.end());
                    number.find();
                    done = number.end()) {
                long frame = Long.parseLong(number.group());
                Text link = Nodes.styled(new Text(number.group()), "text-link");
                link.setOnMouseClicked(event -> jump.accept(frame));
                getChildren().addAll(new Text(text.substring(done, number.start())), link);
            }
        }
        getChildren().add(new Text(text.substring(done)));
        setMinHeight(USE_PREF_SIZE);
        setLineSpacing(2);
    }
}
