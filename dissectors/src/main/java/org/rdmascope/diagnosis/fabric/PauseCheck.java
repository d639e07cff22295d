package org.rdmascope.diagnosis.fabric;

import java.util.LinkedHashMap;
import java.util.Map;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.StrayNotification;
import org.rdmascope.transport.event.Tally;

/** Pause frames, and CNPs that belong to no connection. */
public final class PauseCheck implements Check {
    private static final int MAX_PAUSERS = 4096;

    /** A quantum is 512 bit times: 5.12 ns at 100 Gb/s. */
    private static final double QUANTUM_NANOS_AT_100G = 5.12;

    private static final class Pauser {
        final Tally frames = new Tally();
        long quanta;
        long pausedAt;
        boolean paused;

        /** From pauses to the frames that lifted them; this needs no link speed. */
        long nanosUntilResume;
    }

    private record Priority(long mac, int priority) {}

    private final Findings findings;
    private final Map<Priority, Pauser> pausers = new LinkedHashMap<>();
    private final Tally strayNotifications = new Tally();

    public PauseCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(PauseFrame.class, this::pause)
                .on(StrayNotification.class, stray -> strayNotifications.add(stray.cnp().frame))
                .on(CaptureEnded.class, ended -> finish());
    }

    private void pause(PauseFrame frame) {
        for (PauseFrame.Pause pause : frame.pauses) {
            Priority key = new Priority(frame.senderMac, pause.priority());
            Pauser pauser = pausers.size() < MAX_PAUSERS
                    ? pausers.computeIfAbsent(key, unused -> new Pauser())
                    : pausers.get(key);
            if (pauser == null) {
                continue;
            }
            if (pause.quanta() > 0) {
                pauser.frames.add(frame.frame);
                pauser.quanta += pause.quanta();
                pauser.pausedAt = frame.time;
            } else if (pauser.paused) {
                pauser.nanosUntilResume += Math.max(0, frame.time - pauser.pausedAt);
            }
            pauser.paused = pause.quanta() > 0;
        }
    }

    private void finish() {
        pausers.forEach((key, pauser) -> {
            if (pauser.frames.any()) {
                findings.raise(new Claim(FabricRule.PAUSE_FRAMES, Severity.INFO, () -> describe(key, pauser))
                        .variant(key.toString())
                        .tally(pauser.frames));
            }
        });
        if (strayNotifications.any()) {
            findings.raise(new Claim(
                            FabricRule.CNP_WITHOUT_CE,
                            Severity.INFO,
                            () -> Words.count(strayNotifications.count(), "CNP")
                                    + " for queue pairs with no other traffic in the capture")
                    .tally(strayNotifications));
        }
    }

    private static String describe(Priority key, Pauser pauser) {
        String mac = Hex.mac(key.mac());
        String what = key.priority() == PauseFrame.ALL_PRIORITIES ? "all traffic" : "priority " + key.priority();
        String lifted = pauser.nanosUntilResume > 0
                ? "; " + Words.duration(pauser.nanosUntilResume)
                        + " passed between pauses and the frames that lifted them"
                : "";
        return mac + " paused " + what + " for up to " + pauser.quanta + " quanta ("
                + Words.duration(Math.round((double) pauser.quanta * QUANTUM_NANOS_AT_100G))
                + " if the link runs at 100 Gb/s)" + lifted;
    }
}
