package org.rdmascope.grammar.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.grammar.stream.MessageStream;

/** Mends the compiler's Java where a valid grammar gives code that does not compile. */
final class Repairs {
    private static final String RESERVED = "(" + String.join("|", JavaNames.RESERVED) + ")";
    private static final Pattern OF_POSITIONS =
            Pattern.compile("(?m)^.*\\b(_attrStart|_attrEnd|_arrStart|_arrEnd|_posList|_seqFields) = .*$");
    private static final Pattern SWITCH = Pattern.compile("( *)switch \\((.*)\\) \\{");
    private static final Pattern NUMBERED_CASE = Pattern.compile(" *case ([-\\d][^:]*): \\{");
    private static final Pattern CONSTRUCTOR = Pattern.compile("(?ms)^( *)public \\w+\\(KaitaiStream _io.*?^\\1}$");
    private static final Pattern NARROW_PARAMETER = Pattern.compile(", (byte|short|int) (\\w+)");

    private Repairs() {}

    static String of(String java) {
        // A doc may hold what ends a comment, and nothing reads a file.
        String bare = java.replaceAll("(?ms)^ */\\*\\*$.*?^ *\\*/$", "")
                .replaceAll("(?m)^ *public static \\w+ fromFile\\(.*\\R.*\\R *}$", "");
        return withWideSwitches(each(
                CONSTRUCTOR, each(OF_POSITIONS, withSafeNames(bare), Repairs::qualified), Repairs::withWideParameters));
    }

    private static String each(Pattern part, String java, UnaryOperator<String> change) {
        return part.matcher(java).replaceAll(found -> Matcher.quoteReplacement(change.apply(found.group())));
    }

    private static String withSafeNames(String java) {
        return each(
                        CONSTRUCTOR,
                        java,
                        constructor -> constructor.replaceAll(" (?!null)" + RESERVED + "(?=[,);])", " $1_"))
                .replaceAll("\\bthis\\." + RESERVED + "\\b", "this.$1_")
                .replaceAll("(?<![\\w\"])" + RESERVED + "\\(\\)", "$1_()")
                .replaceAll("(?m)^( *private \\S+ )" + RESERVED + ";$", "$1$2_;")
                .replaceAll("(\\(\\) \\{ return )" + RESERVED + "; }", "$1$2_; }");
    }

    /** A type called string or list would hide Java's own. */
    private static String qualified(String line) {
        return line.replaceAll("\\b(String|Integer)(?=[,>\\[])", "java.lang.$1")
                .replaceAll("\\b(Map|HashMap|List|ArrayList)<", "java.util.$1<");
    }

    /** A u4 or a bit field is a long, and may be passed for a narrower number. */
    private static String withWideParameters(String constructor) {
        String wide = constructor;
        for (MatchResult parameter :
                NARROW_PARAMETER.matcher(constructor).results().toList()) {
            String name = parameter.group(2);
            wide = wide.replace(" = " + name + ";", " = (" + parameter.group(1) + ") " + name + ";");
        }
        return NARROW_PARAMETER.matcher(wide).replaceAll(", long $2");
    }

    /** Java cannot switch on a long, so each switch on numbers becomes one on the place of its case. */
    private static String withWideSwitches(String java) {
        List<String> lines = new ArrayList<>(java.lines().toList());
        for (int start = 0; start < lines.size(); start++) {
            Matcher head = SWITCH.matcher(lines.get(start));
            if (!head.matches()) {
                continue;
            }
            String indent = head.group(1);
            List<String> labels = new ArrayList<>();
            // Its cases, and their closing braces, are as far in as it is.
            for (int at = start + 1; lines.get(at).startsWith(indent + "case "); ) {
                Matcher label = NUMBERED_CASE.matcher(lines.get(at));
                if (!label.matches()) {
                    break;
                }
                lines.set(at, indent + "case " + labels.size() + ": {");
                labels.add(label.group(1));
                at += lines.subList(at, lines.size()).indexOf(indent + "}") + 1;
            }
            if (!labels.isEmpty()) {
                lines.set(
                        start,
                        indent + "switch (" + MessageStream.class.getName() + ".caseOf(" + head.group(2) + ", "
                                + String.join(", ", labels) + ")) {");
            }
        }
        return String.join("\n", lines);
    }
}
