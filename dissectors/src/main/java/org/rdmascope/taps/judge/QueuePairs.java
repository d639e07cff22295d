package org.rdmascope.taps.judge;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Service;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.wire.gen.Codes;

/** Hands each InfiniBand or RoCE packet from one host to another to the evidence that it belongs to. */
public final class QueuePairs {
    /** An answer is tried against this many of the newest flows that have none yet. */
    private static final int MOST_UNPAIRED = 256;

    /** What is known of the packets to one QP. */
    public static final class Qp {
        private @Nullable PsnEvidence requests;
        private @Nullable PsnEvidence answers;
    }

    private final OpenPackets.Budget budget;
    private final SetupEvidence setup = new SetupEvidence();
    private final ArrayDeque<PsnEvidence> unpaired = new ArrayDeque<>();
    private boolean strayAnswers;

    public QueuePairs(OpenPackets.Budget budget) {
        this.budget = budget;
    }

    /** {@code back} is the other direction between the two hosts. */
    public void accept(Sent sent, Observed packet, Qp qp, @Nullable QueuePairs back) {
        Service service = packet.opcode.service();
        boolean reliable = service == Service.RC || service == Service.XRC;
        if (packet.managementClass == Codes.MadClass.COMMUNICATION_MANAGEMENT) {
            setup.accept(sent, packet, back == null ? null : back.setup);
        } else if (reliable && packet.opcode.role() == Opcode.Role.REQUEST) {
            if (qp.requests == null) {
                qp.requests = new PsnEvidence(budget, packet.sourcePort);
                unpaired.addFirst(qp.requests);
                if (unpaired.size() > MOST_UNPAIRED) {
                    unpaired.removeLast();
                }
            }
            qp.requests.request(sent, packet, strayAnswers);
        } else if (reliable && packet.opcode.isResponse() && back != null) {
            if (qp.answers == null) {
                qp.answers = back.pair(packet);
            }
            if (qp.answers == null) {
                sent.settle(Fate.UNKNOWN);
            } else {
                qp.answers.answer(sent, packet);
            }
        } else {
            sent.settle(Fate.UNKNOWN);
        }
    }

    /** Queue pairs that move in lockstep have the same PSNs; the two directions of one often share a UDP port. */
    private @Nullable PsnEvidence pair(Observed answer) {
        List<PsnEvidence> fitting =
                unpaired.stream().filter(flow -> flow.awaits(answer.sequence)).toList();
        if (fitting.size() > 1) {
            fitting = fitting.stream()
                    .filter(flow -> flow.sourcePort == answer.sourcePort)
                    .toList();
        }
        if (fitting.size() != 1) {
            strayAnswers = true;
            return null;
        }
        PsnEvidence found = fitting.get(0);
        found.paired = true;
        unpaired.remove(found);
        return found;
    }

    public void close(Qp qp) {
        if (qp.requests != null) {
            qp.requests.close();
            unpaired.remove(qp.requests);
        }
        if (qp.answers != null) {
            qp.answers.closeAnswers();
        }
    }

    public void close() {
        setup.close();
    }
}
