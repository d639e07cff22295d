package org.rdmascope.analysis.sessions;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.protocol.spi.Command;

/** How fast a target has lately answered an initiator, and what it answered. */
final class Pace {
    private static final int FEWEST_PEERS = 3;

    /** When a stall ends, everything that waited is answered at once. That is no sign of life during it. */
    private static final long FINAL_BURST = 100_000_000;

    private static final long WITNESS_SPACING = 2 * FINAL_BURST;

    /** The mean of the logarithms, which one slow command hardly moves. */
    private double logNanos;

    private int timed;

    /** Two of each kind, so that one of them is from before the final burst. */
    private final Witnesses data = new Witnesses();

    private final Witnesses keepAlives = new Witnesses();
    private final Witnesses others = new Witnesses();

    private static final class Witnesses {
        Command.@Nullable Witness older;

        Command.@Nullable Witness newer;

        void add(Command command) {
            if (newer == null || command.ended.time() - newer.answered().time() >= WITNESS_SPACING) {
                older = newer;
                newer = new Command.Witness(command.name, command.sent, command.ended);
            }
        }

        void testify(Command stalled, List<Command.Witness> into) {
            Command.Witness witness =
                    newer != null && stalled.ended.time() - newer.answered().time() >= FINAL_BURST ? newer : older;
            if (witness != null
                    && witness.sent().frame() > stalled.sent.frame()
                    && stalled.ended.time() - witness.answered().time() >= FINAL_BURST) {
                into.add(witness);
            }
        }
    }

    /** 0 until enough commands have been timed. */
    long usualNanos() {
        return timed < FEWEST_PEERS ? 0 : (long) Math.exp(logNanos);
    }

    void answered(Command command) {
        if (!command.isDue()) {
            return;
        }
        timed = Math.min(timed + 1, 16);
        logNanos += (Math.log((double) Math.max(1, command.waited())) - logNanos) / timed;
        (command.purpose.movesData() ? data : command.purpose == CommandPurpose.KEEP_ALIVE ? keepAlives : others)
                .add(command);
    }

    List<Command.Witness> during(Command stalled) {
        List<Command.Witness> witnesses = new ArrayList<>();
        for (Witnesses kind : List.of(data, keepAlives, others)) {
            kind.testify(stalled, witnesses);
        }
        return witnesses;
    }
}
