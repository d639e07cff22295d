package org.rdmascope.diagnosis.delivery;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Stall;

/** The signs that only large packets die. */
final class TooLarge {
    private TooLarge() {}

    /** Null unless the stall is of packets that are larger than any that got through. */
    static @Nullable Sentence in(Blockage blockage) {
        Stall stall = blockage.stall();
        Stall.Resend stuck = stall.stuck();
        boolean hasSetup = blockage.connection().setup != Setup.INFERRED;
        if (stuck == null) {
            return neverAtTheTap(blockage);
        }
        if (stuck.replySize() > 0) {
            boolean requestsPass = blockage.isIgnoring()
                    || stall.trigger() == Stall.Trigger.RESPONSE_MISSED
                    || blockage.from().lastAnsweredTime != Long.MIN_VALUE
                    || hasSetup;
            return requestsPass
                    ? words(
                            blockage,
                            stall.sender().peer(),
                            stuck.replySize(),
                            blockage.largest(ends -> ends.to().largestDelivered),
                            "READ responses")
                    : null;
        }
        boolean smallOnesPass = hasSetup
                || blockage.all().stream().anyMatch(ends -> ends.from().lastAnsweredTime != Long.MIN_VALUE)
                || stall.answers().naks() > 0;
        return smallOnesPass && !blockage.isIgnoring()
                ? words(
                        blockage,
                        stall.sender(),
                        stuck.size(),
                        blockage.largest(ends -> ends.from().largestDelivered),
                        "packets")
                : null;
    }

    /** The peer asks again and again for what dies before the tap, while what follows it passes. */
    private static @Nullable Sentence neverAtTheTap(Blockage blockage) {
        Transport transport = blockage.connection().transport;
        int passed = blockage.largest(ends -> ends.from().largestSent);
        long missing = blockage.stall().answers().missingBytes();
        if (missing == 0) {
            SetupMessage.CmRequest terms = blockage.connection().cmTerms();
            return terms == null ? null : words(blockage, blockage.stall().sender(), terms.mtu(), passed, "packets");
        }
        return transport.mayExceedMtu(missing) && !transport.mayExceedMtu(passed)
                ? Sentence.of("{missing} from {sender} to {receiver} never pass, while segments of up to {passed} do")
                        .count(missing, "byte")
                        .host(blockage.from().address)
                        .host(blockage.to().address)
                        .count(passed, "byte")
                : null;
    }

    private static @Nullable Sentence words(Blockage blockage, Side sender, int failed, int passed, String what) {
        Connection connection = blockage.connection();
        if (failed <= passed || !connection.transport.mayExceedMtu(failed)) {
            return null;
        }
        Sentence words = Sentence.of(what + " of {failed} from {sender} to {receiver} never get through, ")
                .count(failed, "byte")
                .host(connection.end(sender).address)
                .host(connection.end(sender.peer()).address);
        return passed > 0
                ? words.and("while those of up to {passed} do").count(passed, "byte")
                : words.and("while the small ones of the set-up and the acknowledgments do");
    }
}
