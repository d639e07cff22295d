package org.rdmascope.gui.view;

import java.util.function.LongConsumer;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Value;
import org.rdmascope.text.Words;

/** A sentence whose frames are links. */
final class LinkedText extends TextFlow {
    LinkedText(Sentence sentence, LongConsumer jump) {
        for (Value part : sentence.parts()) {
            Text words = new Text(Words.printable(part.words()));
            if (part instanceof Value.Quantity frame && frame.unit() == Value.Unit.FRAME) {
                Nodes.styled(words, "text-link").setOnMouseClicked(event -> jump.accept(frame.number()));
            }
            getChildren().add(words);
        }
        setMinHeight(USE_PREF_SIZE);
        setLineSpacing(2);
    }
}
