package org.rdmascope.fuzz;

import java.util.OptionalLong;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Side;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** Synthetic traffic: the first connection stays busy while ever more open and fall silent. */
final class OneBusyConnection {
    private OneBusyConnection() {}

    /** Prints what became of the first two. */
    public static void main(String[] arguments) {
        Bus results = new Bus().on(ConnectionResult.class, connection -> {
            if (connection.id() <= 2) {
                System.out.println(connection.id() + (connection.partlyAnalysed() ? " was given up" : " is whole"));
            }
        });
        Engine engine = new Engine(Options.DEFAULT, results, null);
        Trace trace = new Trace(engine::accept, 100);
        Dialogue busy = new RoceDialogue(trace, 1, 2, 0x11, 0x22).connect(4);
        for (int qp = 0; qp < 20_000; qp++) {
            new RoceDialogue(trace, 3, 4, 0x100 + qp, 0x400000 + qp)
                    .connect(4)
                    .write(Side.ACTIVE, 0x1501, 0, new byte[8]);
            busy.write(Side.ACTIVE, 0x1501, 0, new byte[8]);
        }
        engine.finish(OptionalLong.empty());
    }
}
