package org.rdmascope.output.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;

/** The list's decisions on the members of one kind of header. */
final class Stencil {
    record Replaced(Member member, Treatment treatment) {}

    private record Code(Member member, Decision.Only legal) {}

    private record Text(Member member, Decision.Like legal) {}

    private final byte[] keptBits;
    private final int endOfCodes;
    private final List<Code> codes = new ArrayList<>();
    private final List<Text> texts = new ArrayList<>();
    private final List<Replaced> replaced = new ArrayList<>();

    Stencil(KeepList list, List<Member> members, int size) {
        keptBits = new byte[size];
        for (Member member : members) {
            Decision decision = list.of(member.name());
            if (decision instanceof Decision.Bits bits) {
                member.add(bits.mask(), keptBits);
            } else if (decision instanceof Decision.Only only) {
                codes.add(new Code(member, only));
            } else if (decision instanceof Decision.Like like) {
                texts.add(new Text(member, like));
            } else if (decision instanceof Decision.Replaced by) {
                replaced.add(new Replaced(member, by.treatment()));
            }
        }
        endOfCodes =
                codes.stream().mapToInt(code -> code.member().endByte()).max().orElse(0);
    }

    List<Replaced> replaced() {
        return replaced;
    }

    /** Whether every value is legal, in a header of which the capture may hold only the start. */
    boolean allows(byte[] header) {
        for (Code code : codes) {
            if (isIllegal(code, header)) {
                return false;
            }
        }
        for (Text text : texts) {
            int start = Math.min(text.member().firstByte(), header.length);
            int end = Math.min(text.member().endByte(), header.length);
            if (!text.legal()
                    .allows(
                            new String(header, start, end - start, ISO_8859_1),
                            end < text.member().endByte())) {
                return false;
            }
        }
        return true;
    }

    private static boolean isIllegal(Code code, byte[] header) {
        Member member = code.member();
        return member.endByte() <= header.length && !code.legal().allows(member.read(header), member.names());
    }

    /** What stays of a header that this {@link #allows}. If it breaks off before a code, only its earlier codes do. */
    byte[] kept(byte[] header) {
        byte[] kept = new byte[header.length];
        for (int at = 0; at < kept.length && endOfCodes <= header.length; at++) {
            kept[at] = (byte) (header[at] & keptBits[at]);
        }
        for (Code code : codes) {
            if (code.member().endByte() <= header.length) {
                code.member().add(code.member().read(header), kept);
            }
        }
        for (Text text : texts) {
            for (int at = text.member().firstByte(); at < Math.min(text.member().endByte(), kept.length); at++) {
                kept[at] = header[at];
            }
        }
        return kept;
    }

    /** Zeros, with the largest illegal number in place of each illegal one: a status of zero would mean success. */
    byte[] blanked(byte[] header) {
        byte[] blank = new byte[header.length];
        for (Code code : codes) {
            if (isIllegal(code, header)) {
                Member member = code.member();
                long standIn = -1L >>> (Long.SIZE - member.bitWidth());
                while (code.legal().allows(standIn, member.names())) {
                    standIn--;
                }
                member.add(standIn, blank);
            }
        }
        return blank;
    }
}
