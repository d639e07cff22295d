package org.rdmascope.analysis.flows;

import org.rdmascope.model.OperationKind;
import org.rdmascope.model.flow.Distribution;
import org.rdmascope.transport.event.Operation;

/** Splits the time of a flow's messages into what its sender and what the other end answers for. */
final class MessageClock {
    private final Distribution.Recorder answerDelays;
    private long readBytes;
    private long otherBytes;
    private long busyNanos;
    private long busyUntil = Long.MIN_VALUE;

    /** The latest acknowledgment, and how long after the last message that it covers it came. */
    private long acknowledgment;

    private long acknowledgmentDelay;

    MessageClock(int classes) {
        answerDelays = new Distribution.Recorder(classes);
    }

    void add(Operation message, boolean answered) {
        boolean isRead = message.kind == OperationKind.READ;
        boolean alone = message.firstTime >= busyUntil;
        readBytes += isRead ? Math.max(0, message.length) : 0;
        otherBytes += isRead ? 0 : Math.max(0, message.length);
        busyNanos += Math.max(0, message.lastTime - Math.max(message.firstTime, busyUntil));
        busyUntil = Math.max(busyUntil, message.lastTime);
        if (!answered || message.resentPackets > 0) {
            return;
        }
        if (isRead) {
            // A READ behind others waits for them, which says nothing about its responder.
            if (alone) {
                answerDelays.add(message.lastTime - message.firstTime, 1);
            }
        } else {
            // So does a message that is acknowledged only together with a later one.
            if (message.responseFrame != acknowledgment) {
                countAcknowledgment();
            }
            acknowledgment = message.responseFrame;
            acknowledgmentDelay = message.lastTime - message.dataEndTime;
        }
    }

    private void countAcknowledgment() {
        if (acknowledgment != 0) {
            answerDelays.add(acknowledgmentDelay, 1);
            acknowledgment = 0;
        }
    }

    FlowWindow.Timing finish() {
        countAcknowledgment();
        return new FlowWindow.Timing(readBytes > otherBytes, busyNanos, answerDelays.snapshot());
    }
}
