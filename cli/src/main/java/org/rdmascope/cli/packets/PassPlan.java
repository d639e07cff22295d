package org.rdmascope.cli.packets;

import org.rdmascope.engine.Options;
import org.rdmascope.packet.fields.AnalysisLevel;

/**
 * How a capture is read for the packets' output: with no more analysis than that output needs, and twice only if a
 * packet must show what later ones reveal.
 *
 * @param keepSetup whether a saved subset also gets the frames that set up its connections
 */
record PassPlan(Options options, boolean twoPasses, boolean keepSetup) {
    /** What the user said about a second pass. */
    enum SecondPass {
        ASKED_FOR,
        IF_NEEDED,

        /** Packets must appear as they arrive. */
        CANNOT_WAIT
    }

    static PassPlan of(Options chosen, AnalysisLevel needed, SecondPass secondPass, boolean keepSetup) {
        AnalysisLevel level = keepSetup ? AnalysisLevel.HINDSIGHT : needed;
        boolean tracking = level.includes(AnalysisLevel.TRACKING);
        boolean twoPasses = switch (secondPass) {
            case ASKED_FOR -> tracking;
            case IF_NEEDED -> level == AnalysisLevel.HINDSIGHT;
            case CANNOT_WAIT -> keepSetup;
        };
        Options options = new Options(
                chosen.otherRocePorts(),
                chosen.forcedProtocols(),
                tracking,
                level.includes(AnalysisLevel.CHECKSUMS),
                chosen.measuring(),
                chosen.flows(),
                chosen.grammars());
        return new PassPlan(options, twoPasses, keepSetup);
    }
}
