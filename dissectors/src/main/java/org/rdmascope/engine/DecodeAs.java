package org.rdmascope.engine;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.grammar.Grammar;
import org.rdmascope.grammar.GrammarRule;
import org.rdmascope.grammar.Grammars;
import org.rdmascope.grammar.Part;
import org.rdmascope.text.Words;

/** The rules given with {@code -d}. An {@link IllegalArgumentException} says what is wrong with one. */
public final class DecodeAs {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_QP = 0xff_ffff;
    private static final Set<String> ROCE = Set.of("infiniband", "roce", "rroce", "rocev2");
    private static final String USAGE =
            "use udp.port==N,infiniband, tcp.port==N,iwarp_mpa or rdma.port==N,iser|nvme|rpc|smb-direct|srp|none, or the id of a grammar that is given with --grammar";

    private final Set<Integer> rocePorts = new HashSet<>();
    private final Map<Integer, String> protocols = new HashMap<>();

    private final List<GrammarRule> grammarRules = new ArrayList<>();
    private final List<Grammar> grammars;

    private DecodeAs(List<Grammar> grammars) {
        this.grammars = grammars;
    }

    public static Options options(List<String> rules, List<Grammar> grammars) {
        for (Grammar grammar : grammars) {
            if (upperProtocol(grammar.id()) != null || ROCE.contains(grammar.id())) {
                throw new IllegalArgumentException(
                        "-d already gives a meaning to " + grammar.id() + ", so the grammar needs another id");
            }
        }
        DecodeAs chosen = new DecodeAs(grammars);
        for (String rule : rules) {
            chosen.add(rule);
        }
        return new Options(Set.copyOf(chosen.rocePorts), Map.copyOf(chosen.protocols), true, true)
                .with(Grammars.of(grammars, chosen.grammarRules));
    }

    /** For a run that decodes: a grammar that no rule names would silently do nothing. */
    public static void requireRules(Options options, List<Grammar> grammars) {
        for (Grammar grammar : grammars) {
            if (!options.grammars().uses(grammar)) {
                throw new IllegalArgumentException("say what the grammar " + grammar.id()
                        + " decodes, with -d rdma.port==N," + grammar.id() + " or -d rdma.qp==N," + grammar.id());
            }
        }
    }

    private void add(String rule) {
        String bare = rule.replace(" ", "").toLowerCase(Locale.ROOT);
        int comma = bare.lastIndexOf(',');
        if (comma < 0) {
            throw refused(rule);
        }
        String[] selector = bare.substring(0, comma).replace("==", "=").split("=", 2);
        String protocol = bare.substring(comma + 1);
        String[] target = protocol.split(":", 2);
        for (Grammar grammar : grammars) {
            if (grammar.id().equals(target[0])) {
                grammarRules.add(grammarRule(rule, selector, grammar, target.length == 1 ? "send" : target[1]));
                return;
            }
        }
        List<Integer> ports = selector.length == 2
                ? range(selector[1], rule, "port", MAX_PORT).all()
                : List.of(0);
        String upper = upperProtocol(protocol);
        boolean hasPort = selector.length == 2;
        if (selector[0].equals("udp.port") && hasPort && ROCE.contains(protocol)) {
            rocePorts.addAll(ports);
        } else if (upper != null
                && Set.of("rdma.port", "rdma", "infiniband", "tcp.port").contains(selector[0])) {
            for (int port : ports) {
                protocols.put(port, upper);
            }
        } else if (!selector[0].equals("tcp.port") || !hasPort || !protocol.startsWith("iwarp")) {
            // iWARP is looked for on every TCP port, so its rule has nothing to add.
            throw refused(rule);
        }
    }

    private static GrammarRule grammarRule(String rule, String[] selector, Grammar grammar, String partNames) {
        Set<Part> parts = EnumSet.noneOf(Part.class);
        for (String name : partNames.split("\\+", -1)) {
            parts.addAll(
                    name.equals("all")
                            ? List.of(Part.values())
                            : List.of(
                                    Stream.of(Part.values())
                                            .filter(part -> Words.of(part).equals(name))
                                            .findAny()
                                            .orElseThrow(
                                                    () -> new IllegalArgumentException(
                                                            "-d " + rule
                                                                    + ": after the colon come send, write, immediate or private, joined by +, or all"))));
        }
        if (selector.length == 1 && selector[0].equals("rdma")) {
            return new GrammarRule(GrammarRule.By.NOTHING, 0, 0, parts, grammar);
        }
        boolean byQp = selector[0].equals("rdma.qp");
        if (selector.length == 1 || !(byQp || selector[0].equals("rdma.port") || selector[0].equals("tcp.port"))) {
            throw new IllegalArgumentException("-d " + rule
                    + ": a grammar is chosen by rdma.port==N, by rdma.qp==N, or by rdma for every connection");
        }
        Range range =
                byQp ? range(selector[1], rule, "queue pair", MAX_QP) : range(selector[1], rule, "port", MAX_PORT);
        GrammarRule.By by = byQp ? GrammarRule.By.QP : range.last == 0 ? GrammarRule.By.NOTHING : GrammarRule.By.PORT;
        return new GrammarRule(by, range.first, range.last, parts, grammar);
    }

    private static @Nullable String upperProtocol(String spelling) {
        return switch (spelling) {
            case "iser", "srp" -> spelling;
            case "nvme", "nvme-rdma", "nvmeof" -> "nvme";
            case "rpc", "rpcordma", "nfs" -> "rpc";
            case "smb-direct", "smb_direct", "smbdirect" -> "smb-direct";
            case "none", "data" -> "none";
            default -> null;
        };
    }

    private record Range(int first, int last) {
        List<Integer> all() {
            return IntStream.rangeClosed(first, last).boxed().toList();
        }
    }

    /** {@code N}, {@code FIRST-LAST} or {@code FIRST:COUNT}. */
    private static Range range(String text, String rule, String what, int most) {
        int split = Math.max(text.indexOf('-'), text.indexOf(':'));
        try {
            int first = Integer.decode(split < 0 ? text : text.substring(0, split));
            long second = split < 0 ? first : Integer.decode(text.substring(split + 1));
            long last = text.contains(":") ? first + second - 1 : second;
            if (first < 0 || last < first || last > most) {
                throw new IllegalArgumentException("-d " + rule + ": a " + what + " is a number up to " + most);
            }
            return new Range(first, (int) last);
        } catch (NumberFormatException e) {
            throw refused(rule);
        }
    }

    private static IllegalArgumentException refused(String rule) {
        return new IllegalArgumentException("cannot decode as '" + rule + "'; " + USAGE);
    }
}
