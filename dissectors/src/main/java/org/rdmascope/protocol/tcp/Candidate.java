package org.rdmascope.protocol.tcp;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.decode.TcpOptions;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Obstacle;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.protocol.spi.TcpProtocol;
import org.rdmascope.text.Hex;

/** One TCP connection, which is looked at until it is named or has shown that it is none of ours. */
final class Candidate {
    /** A capture that joins a transfer may have to wait this many segments for one that begins a message. */
    private static final int MOST_LOOKS = 1024;

    private static final int LOOKS_FROM_THE_START = 4;

    /** With fewer bytes of a longer segment, a signature may have been cut off. */
    private static final int ENOUGH = 64;

    private static final class End {
        final Excerpts stream;
        final int port;
        String greeting = "";

        /** Where its first byte will be, if its SYN was seen. */
        @Nullable
        Integer firstSequence;

        End(Excerpts stream, int port) {
            this.stream = stream;
            this.port = port;
        }
    }

    private final FrameNotes notes;
    private final Moment start;
    private End client;
    private End server;
    private @Nullable TcpProtocol usual;
    private @Nullable PlainFlow flow;
    private boolean knowsRoles;
    private boolean offersSmc;
    private int looks = MOST_LOOKS;
    private int segments;

    Candidate(FrameNotes notes, TcpSegment first) {
        this.notes = notes;
        start = first.moment();
        client = new End(new Excerpts(notes, first.source), first.sourcePort);
        server = new End(new Excerpts(notes, first.destination), first.destinationPort);
        knowsRoles = first.syn;
        boolean isUsual = TcpProtocol.onTcpPort(first.sourcePort) != null;
        boolean isFromServer = first.syn
                ? first.ack
                : isUsual != (TcpProtocol.onTcpPort(first.destinationPort) != null)
                        ? isUsual
                        : first.sourcePort < first.destinationPort;
        if (isFromServer) {
            swapRoles();
        }
        usual = TcpProtocol.onTcpPort(server.port);
    }

    private void swapRoles() {
        End other = client;
        client = server;
        server = other;
    }

    private End senderOf(TcpSegment segment) {
        return segment.sourcePort == client.port && segment.source.equals(client.stream.sender) ? client : server;
    }

    void synchronise(TcpSegment syn) {
        senderOf(syn).firstSequence = syn.sequence + 1;
        boolean hasOption = TcpOptions.hasExperiment(notes.probe(syn.options), SmcReader.EYE_CATCHER);
        if (!syn.ack) {
            offersSmc = hasOption;
        } else if (offersSmc && !hasOption && syn.options.isWhole()) {
            PlainFlow plain = named(TcpProtocol.SMC, true);
            plain.obstacle = new Obstacle(Obstacle.Kind.SMC_OPTION_UNANSWERED, syn.source, syn.frame, "", List.of());
            looks = 0;
        }
    }

    /** Null unless the connection has a name, and the segment new bytes. */
    @Nullable
    PlainFlow accept(TcpSegment segment) {
        End sender = senderOf(segment);
        if (looks > 0) {
            look(segment, sender);
        }
        PlainFlow known = flow;
        // Where iWARP has the same port, only whole segments show that it is not iWARP.
        if (known == null
                || (!known.isKnownByContent
                        && !segment.payload.isWhole()
                        && TcpProtocol.onRdmaPort(server.port) != null)) {
            return null;
        }
        known.at = segment.moment();
        known.newBytes = sender.stream.accept(segment);
        return known.newBytes > 0 ? known : null;
    }

    private void look(TcpSegment segment, End sender) {
        looks--;
        Payload payload = segment.payload;
        TcpProtocol protocol = Signatures.ofMessage(notes.probe(payload), usual);
        if (protocol == null && segments++ < LOOKS_FROM_THE_START) {
            int wanted = Math.max(0, Signatures.GREETING - sender.greeting.length() / 2);
            sender.greeting += Hex.bytes(payload.slice(0, wanted).toArray());
            protocol = Signatures.ofGreeting(sender.greeting);
        }
        if (protocol != null) {
            looks = 0;
            // Of these two, only the client's messages are recognised.
            if (!knowsRoles && sender == server && (protocol == TcpProtocol.NFS || protocol == TcpProtocol.ISCSI)) {
                swapRoles();
            }
            PlainFlow plain = named(protocol, true);
            attachReaders(plain, client.stream, server.stream);
            return;
        }
        boolean isFirst = sender.firstSequence != null && sender.firstSequence == segment.sequence;
        if (isFirst && payload.captured() >= Math.min(ENOUGH, payload.length()) && !Signatures.beginsTls(payload)) {
            // A stream that begins otherwise is not what its port says, though a later message may still name it.
            usual = null;
            flow = null;
            looks = Math.min(looks, LOOKS_FROM_THE_START);
        } else if (usual != null && flow == null) {
            named(usual, false);
        }
    }

    private PlainFlow named(TcpProtocol protocol, boolean byContent) {
        PlainFlow made =
                new PlainFlow(protocol, byContent, client.stream.sender, server.stream.sender, server.port, start);
        flow = made;
        return made;
    }

    private static void attachReaders(PlainFlow plain, Excerpts requests, Excerpts replies) {
        List<Excerpts> both = List.of(requests, replies);
        switch (plain.protocol) {
            case SMB -> both.forEach(new SmbReader(plain)::read);
            case ISCSI -> both.forEach(new IscsiReader(plain)::read);
            case NVME -> both.forEach(new NvmeReader(plain)::read);
            case SMC -> both.forEach(stream -> SmcReader.read(plain, stream));
            case NFS -> NfsReader.read(plain, requests);
            default -> {}
        }
    }
}
