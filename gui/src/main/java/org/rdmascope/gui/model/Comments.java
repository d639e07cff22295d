package org.rdmascope.gui.model;

import java.util.List;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import org.rdmascope.store.PacketStore;

/** The user's changes to the packets' comments. They reach a file when the packets are saved as pcapng. */
public final class Comments {
    /** Counts the changes. */
    public final IntegerProperty edits = new SimpleIntegerProperty();

    private final PacketStore store;
    private int saved;

    Comments(PacketStore store) {
        this.store = store;
    }

    /** Blank ones are dropped. */
    public void set(long frame, List<String> comments) {
        store.setComments(
                frame, comments.stream().filter(comment -> !comment.isBlank()).toList());
        edits.set(edits.get() + 1);
    }

    public boolean areUnsaved() {
        return edits.get() != saved;
    }

    void savedAt(int edit) {
        saved = edit;
    }

    /** Takes over the changes to an earlier reading of the same file. */
    void adopt(Comments earlier) {
        earlier.store.editedComments().forEach(store::setComments);
        saved = earlier.saved;
        edits.set(earlier.edits.get());
    }
}
