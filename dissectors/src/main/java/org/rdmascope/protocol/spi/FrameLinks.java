package org.rdmascope.protocol.spi;

import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.Field;

/** A protocol's own fields that tie a command's frame to its completion's, under Wireshark's names. */
public record FrameLinks(Field request, Field response, Field time) {
    public void add(FrameNotes notes, Command command, Operation completion) {
        if (notes.isRecording()) {
            Dissection frame = notes.at(completion.dataEndFrame);
            frame.addNumber(request, command.sent.frame());
            frame.addNumber(time, completion.dataEndTime - command.sent.time());
            notes.at(command.sent.frame()).addNumber(response, completion.dataEndFrame);
        }
    }
}
