package org.rdmascope.api;

import java.io.IOException;
import org.rdmascope.model.Address;
import org.rdmascope.output.data.DataReader;
import org.rdmascope.output.data.Extract;

/** The bytes in a capture, as {@code rdmascope data} gives them. Each method reads the capture, and throws if it lacks what is asked for. */
public final class CaptureData {
    public interface Receiver {
        void accept(Data data) throws IOException;

        /** While a connection is followed: the capture lacks some of what this host sent before that frame, perhaps whole messages. */
        default void gap(String sender, long frame) throws IOException {}
    }

    private final DataReader reader;

    CaptureData(DataReader reader) {
        this.reader = reader;
    }

    /** The first Send, WRITE or READ that the frame is part of. */
    public void message(long frame, Receiver receiver) throws IOException {
        int unused = reader.message(frame, 1, adapted(receiver));
    }

    /** All the data of the storage command that the frame is part of, in the buffer's order. */
    public void command(long frame, Receiver receiver) throws IOException {
        reader.command(frame, adapted(receiver));
    }

    /** Every message of a connection, in the order in which they begin. */
    public void connection(int id, Receiver receiver) throws IOException {
        reader.connection(id, adapted(receiver));
    }

    private static DataReader.Receiver adapted(Receiver receiver) {
        return new DataReader.Receiver() {
            @Override
            public void extract(Extract extract) throws IOException {
                receiver.accept(new Data(extract));
            }

            @Override
            public void gap(Address sender, long frame) throws IOException {
                receiver.gap(sender.toString(), frame);
            }
        };
    }
}
