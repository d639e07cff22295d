package org.rdmascope.gui.view;

import java.util.Map;
import org.rdmascope.model.Finding;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.SessionRule;
import org.rdmascope.model.rule.TapRule;

/** The window's own advice for the rules whose usual advice names our command line. */
public final class InTheWindow {
    private static final String STEPS = " The I/O tab shows each step of the command.";
    private static final Map<Rule, String> ADVICE = Map.of(
            SessionRule.TARGET_DISCONNECTED,
                    "Read the target's log at that time, for a restart, a crash, or a port or access list that was changed. The Sessions tab has the time line.",
            SessionRule.SESSION_INTERRUPTED,
                    "Read the initiator's log at that time, which names the time-out or the error. The Sessions tab has the time line.",
            FabricRule.ULTRA_ETHERNET, "If the port carries RoCEv2 here, add 4793 under Analyze > Decode As.",
            CaptureRule.MALFORMED_PACKET, "Look at them with the display filter _ws.malformed.",
            CaptureRule.NO_RDMA,
                    "Capture on the RDMA device (such as mlx5_0) or on a switch mirror; Capture > Start lists the ways. For RoCEv2 on another UDP port, use Analyze > Decode As.",
            TapRule.LOST_BETWEEN_TAPS,
                    "Read the drop counters of the switches and links between the two taps. The Taps tab shows the packets.",
            CommandRule.COMMAND_FAILED,
                    "The network delivered the command and its answer, so look for the reason in the target's log; the I/O tab lists every command.",
            CommandRule.COMMAND_STALLED,
                    "Look where it waited: at the disk or back end of the target, at the path, or at the initiator."
                            + STEPS,
            CommandRule.COMMAND_ABORTED, "Look where it waited before the abort." + STEPS);

    private InTheWindow() {}

    public static String advice(Rule rule) {
        return ADVICE.getOrDefault(rule, rule.advice());
    }

    /** Advice that is the finding's own stays as it is. */
    static String advice(Finding finding) {
        return finding.advice().equals(finding.rule().advice()) ? advice(finding.rule()) : finding.advice();
    }
}
