package org.rdmascope.cli.metrics;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.cli.terminal.UsageException;

/** The text {@code [ADDRESS:]PORT}. */
final class ListenAddress {
    private static final Pattern FORM = Pattern.compile("(?:(\\[[^\\]]+\\]|[^:\\[\\]]+):)?([0-9]{1,5})");
    private static final int LAST_PORT = 65_535;

    private ListenAddress() {}

    static InetSocketAddress parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > LAST_PORT) {
            throw new UsageException(
                    "--metrics needs [ADDRESS:]PORT, such as 9794, 0.0.0.0:9794 or [::1]:9794, and not '" + text + "'");
        }
        String host = parts.group(1);
        try {
            return new InetSocketAddress(
                    InetAddress.getByName(host == null ? "127.0.0.1" : host), Integer.parseInt(parts.group(2)));
        } catch (UnknownHostException e) {
            throw new UsageException("--metrics cannot listen on '" + host + "', which is no address or known name");
        }
    }

    static String text(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
