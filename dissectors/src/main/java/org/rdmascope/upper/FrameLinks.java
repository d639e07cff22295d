package org.rdmascope.upper;

import org.rdmascope.dissect.Dissection;
import org.rdmascope.dissect.Notes;
import org.rdmascope.event.Operation;
import org.rdmascope.wire.Field;

/** A protocol's own fields that tie a command's frame to its completion's, under Wireshark's names. */
public record FrameLinks(Field request, Field response, Field time) {
    public void add(Notes notes, Command command, Operation completion) {
        if (notes.isRecording()) {
            Dissection frame = notes.at(completion.dataEndFrame);
            frame.addNumber(request, command.sent.frame());
            frame.addNumber(time, completion.dataEndTime - command.sent.time());
            notes.at(command.sent.frame()).addNumber(response, completion.dataEndFrame);
        }
    }
}
