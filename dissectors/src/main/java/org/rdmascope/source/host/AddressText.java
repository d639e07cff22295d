package org.rdmascope.source.host;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.model.Address;

/** Reads what {@link Address#toString} and Linux write. It never looks a name up. */
public final class AddressText {
    private static final Pattern LID = Pattern.compile("LID (\\d{1,5})");

    private AddressText() {}

    /** Throws {@link IllegalArgumentException} if the text is no IP address, GID or LID. */
    public static Address parse(String text) {
        Matcher lid = LID.matcher(text);
        if (lid.matches() && Integer.parseInt(lid.group(1)) <= 0xffff) {
            return Address.lid(Integer.parseInt(lid.group(1)));
        }
        try {
            // With brackets and a colon it can only be a literal.
            String literal = "[" + (text.contains(":") ? "" : "::ffff:") + text + "]";
            ByteBuffer bytes = ByteBuffer.wrap(InetAddress.getByName(literal).getAddress());
            return bytes.remaining() == Integer.BYTES
                    ? Address.ipv4(Integer.toUnsignedLong(bytes.getInt()))
                    : new Address(bytes.getLong(), bytes.getLong());
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("no address", e);
        }
    }
}
