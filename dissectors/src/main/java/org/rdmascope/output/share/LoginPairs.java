package org.rdmascope.output.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.regex.Pattern;

/** The key=value pairs of iSCSI logins (RFC 7143 sections 12 and 13, RFC 7145 section 6). */
final class LoginPairs {
    /** Keys whose legal values tell nothing about anybody. */
    private static final Pattern SETTING = Pattern.compile("AuthMethod|CHAP_A|SessionType|(Header|Data)Digest"
            + "|MaxConnections|TargetPortalGroupTag|InitialR2T|ImmediateData|(Max|Target|Initiator)RecvDataSegmentLength"
            + "|(Max|First)BurstLength|DefaultTime2(Wait|Retain)|MaxOutstanding(R2T|UnexpectedPDUs)"
            + "|Data(PDU|Sequence)InOrder|ErrorRecoveryLevel|TaskReporting|iSCSIProtocolLevel|[IO]FMark(er|Int)"
            + "|RDMAExtensions|MaxAHSLength|TaggedBufferForSolicitedDataOnly|iSERHelloRequired|SendTargets");

    /** A setting's value is a list or a range of these. */
    private static final Pattern WORD =
            Pattern.compile("\\d{1,10}|0[xX]\\p{XDigit}{1,8}|Yes|No|None|All|Normal|Discovery"
                    + "|CRC32C|CHAP|SRP|KRB5|SPKM[12]|RFC3720|ResponseFence|FastAbort|Reject|Irrelevant|NotUnderstood");

    private static final int MOST_WORDS = 6;

    /** The other keys of the standards. Any key but these is a name itself. */
    private static final Pattern PRIVATE = Pattern.compile(
            "(Initiator|Target)(Name|Alias)|TargetAddress|CHAP_[CINR]|SRP_(U|s|A|B|M|HM)|KRB_AP_RE[QP]");

    private LoginPairs() {}

    static byte[] replace(byte[] pair, NamePseudonyms names) {
        String text = new String(pair, ISO_8859_1);
        int equals = text.indexOf('=');
        String key = text.substring(0, Math.max(0, equals));
        boolean isSetting = SETTING.matcher(key).matches();
        if (isSetting
                && Arrays.stream(text.substring(equals + 1).split("[,~]", MOST_WORDS))
                        .allMatch(WORD.asMatchPredicate())) {
            return pair;
        }
        return isSetting || PRIVATE.matcher(key).matches()
                ? AddressPseudonyms.joined(
                        Arrays.copyOf(pair, equals + 1), names.name(Arrays.copyOfRange(pair, equals + 1, pair.length)))
                : names.name(pair);
    }
}
