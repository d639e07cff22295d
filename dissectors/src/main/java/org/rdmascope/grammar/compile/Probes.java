package org.rdmascope.grammar.compile;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.grammar.stream.MessageStream;

/**
 * Makes the compiler's Java report to a {@link MessageStream}. As it is, that code knows no positions within substreams
 * or bytes, forgets numbers that an enum does not list, and has no limits.
 */
final class Probes {
    private static final String STREAM = MessageStream.class.getName();

    private static final Pattern OF_POSITIONS =
            Pattern.compile("(?m)^.*\\b(_attrStart|_attrEnd|_arrStart|_arrEnd|_posList|_seqFields) = .*$");

    private Probes() {}

    static String insertInto(String java) {
        String probed = java
                // A doc may hold what ends a comment.
                .replaceAll("(?ms)^ */\\*\\*$.*?^ *\\*/$", "")
                .replaceAll(
                        "(_arrEnd\\.put\\(\"(\\w+)\", _posList\\);\\s*}\\s*_posList\\.add\\()([\\w.]+)\\.pos\\(\\)",
                        "$1" + STREAM + ".mark($3, this.$2.size())")
                .replaceAll(
                        "(?m)^( *(?:_attr(?:Start|End)\\.put\\(\"\\w+\", |_posList\\.add\\())([\\w.]+)\\.pos\\(\\)",
                        "$1" + STREAM + ".mark($2, 0)")
                .replaceAll(
                        "(?m)^( *this\\.(\\w+) = [\\w.]+\\.byId\\()(.*)\\);$",
                        "$1" + noted("$3") + ");" + calculated("$2"))
                .replaceAll(
                        "(?m)^( *(?:this\\.\\w+\\.add\\(|_it = )[\\w.]+\\.byId\\()(.*)\\);$", "$1" + noted("$2") + ");")
                .replaceAll(
                        "(?m)^( *this\\.(\\w+) = )(\\(\\(Number\\) .*)\\.intValue\\(\\);$",
                        "$1" + noted("$3") + ".intValue();" + calculated("$2"))
                .replaceAll(
                        "(?m)^( *KaitaiStream \\w+ = )new ByteBufferKaitaiStream\\(",
                        "$1" + STREAM + ".over(this._io, ")
                .replace("KaitaiStream.processZlib(", STREAM + ".inflate(this._io, ");
        // Only the lines that keep positions, which a type called string or list would otherwise break.
        probed = OF_POSITIONS
                .matcher(probed)
                .replaceAll(line -> Matcher.quoteReplacement(line.group()
                        .replaceAll("\\b(String|Integer)(?=[,>\\[])", "java.lang.$1")
                        .replaceAll("\\b(Map|HashMap|List|ArrayList)<", "java.util.$1<")));
        String reserved = "(" + String.join("|", JavaNames.RESERVED) + ")";
        return probed.replaceAll("\\bthis\\." + reserved + "\\b", "this.$1_")
                .replaceAll("(?<![\\w\"])" + reserved + "\\(\\)", "$1_()")
                .replaceAll("(?m)^( *private \\S+ )" + reserved + ";$", "$1$2_;")
                .replaceAll("(\\(\\) \\{ return )" + reserved + "; }", "$1$2_; }");
    }

    private static String noted(String expression) {
        return STREAM + ".note(this._io, " + expression + ")";
    }

    private static String calculated(String member) {
        return " _attrEnd.put(\"=" + member + "\", " + STREAM + ".mark(this._io, 0));";
    }
}
