package org.rdmascope.output.share;

import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Headers;

/** Fills the drafts with what a frame's dissection explains and the list allows. No other byte reaches them. */
final class Redactor {
    /** Where a header that was left blank is. */
    private record Blank(String protocol, int source, int start, int end) {}

    private final KeepList list;
    private final Replacements replacements;
    private final Drafts drafts;
    private final IdentityHashMap<Header<?>, Stencil> stencils = new IdentityHashMap<>();
    private @Nullable Blank blank;
    private long blanked;

    Redactor(KeepList list, Replacements replacements, Drafts drafts) {
        this.list = list;
        this.replacements = replacements;
        this.drafts = drafts;
    }

    /** How many headers were left blank so far. */
    long blanked() {
        return blanked;
    }

    void add(DissectedFrame packet) throws IOException {
        Dissection dissection = packet.dissection();
        blank = null;
        // Replacements come second, so that they win over a header that takes the same bytes for plain numbers.
        for (int item = 0; item < dissection.size(); item++) {
            if (mayStay(dissection, item)) {
                keep(packet, item);
            }
        }
        for (int item = 0; item < dissection.size(); item++) {
            if (mayStay(dissection, item)) {
                for (Stencil.Replaced part : stencilOf(dissection, item).replaced()) {
                    replace(packet, item, part);
                }
            }
        }
        keepErfExtensionTypes(packet.frame());
    }

    private boolean mayStay(Dissection dissection, int item) {
        return dissection.source(item) != Dissection.NO_SOURCE
                && dissection.length(item) > 0
                && (dissection.isHeader(item)
                        || !list.of(dissection.field(item).name()).equals(Decision.ZERO));
    }

    private void keep(DissectedFrame packet, int item) throws IOException {
        Dissection dissection = packet.dissection();
        Stencil stencil = stencilOf(dissection, item);
        byte[] bytes = original(packet, item, 0, dissection.length(item));
        boolean believed = stencil.allows(bytes) && !continuesBlank(dissection, item);
        if (!believed) {
            int start = dissection.offset(item);
            blank = new Blank(protocolOf(dissection, item), dissection.source(item), start, start + bytes.length);
            blanked++;
        }
        drafts.merge(
                Drafts.spans(packet, item, 0, bytes.length), believed ? stencil.kept(bytes) : stencil.blanked(bytes));
    }

    /** Bytes that are not what they were taken for say nothing about what comes next in their protocol. */
    private boolean continuesBlank(Dissection dissection, int item) {
        return blank != null
                && blank.source() == dissection.source(item)
                && dissection.offset(item) >= blank.start()
                && dissection.offset(item) <= blank.end()
                && blank.protocol().equals(protocolOf(dissection, item));
    }

    private static String protocolOf(Dissection dissection, int item) {
        return dissection.isHeader(item)
                ? dissection.header(item).protocol()
                : dissection.field(item).protocol();
    }

    private void replace(DissectedFrame packet, int item, Stencil.Replaced part) throws IOException {
        Member member = part.member();
        int start = member.firstByte();
        int length = Math.min(member.endByte(), packet.dissection().length(item)) - start;
        if (length > 0) {
            byte[] value = inOrder(original(packet, item, start, length), member.littleEndian());
            drafts.put(
                    Drafts.spans(packet, item, start, length),
                    inOrder(replacements.of(part.treatment(), value), member.littleEndian()));
        }
    }

    private static byte[] inOrder(byte[] bytes, boolean reversed) {
        if (!reversed) {
            return bytes;
        }
        byte[] turned = new byte[bytes.length];
        for (int at = 0; at < bytes.length; at++) {
            turned[at] = bytes[bytes.length - 1 - at];
        }
        return turned;
    }

    private Stencil stencilOf(Dissection dissection, int item) {
        if (dissection.isHeader(item)) {
            return stencils.computeIfAbsent(
                    dissection.header(item), header -> new Stencil(list, Member.of(header), header.size()));
        }
        Field field = dissection.field(item);
        return new Stencil(list, List.of(Member.of(field, dissection.length(item))), dissection.length(item));
    }

    private static byte[] original(DissectedFrame packet, int item, int skip, int length) {
        int source = packet.dissection().source(item);
        int start = packet.start(source) + packet.dissection().offset(item) + skip;
        return Arrays.copyOfRange(packet.array(source), start, start + length);
    }

    /** The first byte of each says whether another follows, and so where the packet begins. */
    private void keepErfExtensionTypes(Frame frame) throws IOException {
        int size = Headers.ERF_EXTENSION.size();
        for (int at = Headers.ERF_RECORD.size(); at + size <= frame.pseudoHeader; at += size) {
            drafts.edit(frame.number)[at] = frame.bytes[frame.offset + at];
        }
    }
}
