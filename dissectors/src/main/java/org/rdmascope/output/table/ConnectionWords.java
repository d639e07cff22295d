package org.rdmascope.output.table;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Ending;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.text.Words;
import org.rdmascope.wire.gen.Names;

/** A connection's handshake and end in words, the same in every output. */
public final class ConnectionWords {
    /** One line of a side's offer. */
    public record Term(String name, String value) {}

    private ConnectionWords() {}

    /** Null while nothing shows an end. */
    public static @Nullable Sentence ending(ConnectionResult connection) {
        Rejection rejection = connection.rejection();
        Ending ending = connection.ending();
        if (connection.state() == ConnectionState.REJECTED && rejection != null) {
            return Sentence.of("refused by {host} in frame {frame}: {reason}")
                    .host(connection.end(rejection.by()).address())
                    .frame(rejection.at().frame())
                    .text(rejection.reason());
        }
        if (connection.state() == ConnectionState.UNANSWERED) {
            return Sentence.of("no answer to {requests}")
                    .count(connection.requests().count(), "connect request");
        }
        if (connection.failure() != null) {
            return Sentence.of("failed: ").and(connection.failure());
        }
        if (ending == null) {
            return null;
        }
        String who = connection.crossedDisconnects()
                ? "both sides at once"
                : connection.end(ending.by()).address().toString();
        return Sentence.of((ending.reset() ? "reset" : "closed") + " by {who} in frame {frame}")
                .text(who)
                .frame(ending.at().frame());
    }

    /** What the side offered, without the private data and what changes with every connection. */
    public static List<Term> terms(SetupMessage offer) {
        List<Term> terms = new ArrayList<>();
        if (offer.ird() != null && offer.ord() != null) {
            terms.add(new Term("ORD", depth(offer, offer.ord())));
            terms.add(new Term("IRD", depth(offer, offer.ird())));
        }
        if (offer.terms() instanceof SetupMessage.CmRequest request) {
            terms.add(new Term("MTU", request.mtu() == 0 ? "invalid" : Integer.toString(request.mtu())));
            terms.add(new Term(
                    "ACK time-out",
                    request.ackTimeoutCode() == 0 ? "none" : Words.duration(4096L << request.ackTimeoutCode())));
            terms.add(new Term("retries", Integer.toString(request.retries())));
            terms.add(rnrRetries(request.rnrRetries()));
        } else if (offer.terms() instanceof SetupMessage.CmReply reply) {
            terms.add(rnrRetries(reply.rnrRetries()));
        } else if (offer.terms() instanceof SetupMessage.CmReject reject) {
            terms.add(new Term("rejected", Names.CM_REJECT_REASON.of(reject.reason())));
        } else if (offer.terms() instanceof SetupMessage.Mpa mpa) {
            terms.add(new Term("MPA revision", Integer.toString(mpa.revision())));
            terms.add(new Term("CRC", mpa.crc() ? "on" : "off"));
            terms.add(new Term("markers", mpa.markers() ? "on" : "off"));
            if (mpa.peerToPeer()) {
                terms.add(new Term(
                        "ready-to-receive",
                        mpa.readyToReceive().stream().map(OperationKind::word).collect(Collectors.joining(" or "))));
            }
            if (mpa.rejected()) {
                terms.add(new Term("rejected", "yes"));
            }
        }
        return terms;
    }

    private static String depth(SetupMessage offer, int value) {
        return offer.terms() instanceof SetupMessage.Mpa && value == SetupMessage.Mpa.NOT_NEGOTIATED
                ? "open (0x3FFF)"
                : Integer.toString(value);
    }

    private static Term rnrRetries(int count) {
        return new Term("RNR retries for the peer", count == 7 ? "unlimited" : Integer.toString(count));
    }

    /** What the reader asked for, got and used. */
    public static String reads(ReadUsage usage) {
        ReadLimit limit = usage.limit();
        String offered = limit.ord() < 0 && limit.ird() < 0
                ? ""
                : "ORD " + number(limit.ord()) + " against IRD " + number(limit.ird()) + ", ";
        if (usage.count() == 0) {
            return offered + limit.inWords() + "; no READs";
        }
        String atLimit = limit.agreed() > 0 && usage.peak() >= limit.agreed()
                ? ", at the limit for " + Words.duration(usage.nanosAtLimit()) + " (" + usage.percentAtLimit() + "%)"
                : "";
        return offered + limit.inWords() + "; " + Words.count(usage.count(), "READ") + ", peak " + number(usage.peak())
                + atLimit + ": " + usage.verdict().words();
    }

    private static String number(int value) {
        return value < 0 ? "?" : Integer.toString(value);
    }
}
