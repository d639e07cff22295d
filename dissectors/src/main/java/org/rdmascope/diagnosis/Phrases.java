package org.rdmascope.diagnosis;

import java.util.Locale;
import org.rdmascope.model.Sentence;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Stall;

/** Parts of sentences that several checks need. */
public final class Phrases {
    private Phrases() {}

    public static Sentence request(Operation operation) {
        Sentence words = Sentence.of(operation.readyToReceive ? "the ready-to-receive {operation}" : "the {operation}")
                .text(operation.kind.word().toUpperCase(Locale.ROOT));
        if (operation.length != Operation.NONE) {
            words = words.and(" of {length}").count(operation.length, "byte");
        }
        if (operation.key != Operation.NONE) {
            words = words.and(" at {address} with key {key}")
                    .memoryAddress(operation.address)
                    .key(operation.key);
        }
        return words.and(" (frame {request_frame})").frame(operation.firstFrame);
    }

    public static Sentence detour(Stall stall, Stall.Detour detour) {
        return Sentence.of(
                        "{sender} began to send its packets for {receiver} to MAC address {used} in place of {working}, and they went unanswered")
                .host(stall.from().address)
                .host(stall.to().address)
                .mac(detour.mac())
                .mac(detour.workingMac());
    }
}
