package org.rdmascope.grammar.compile;

import org.rdmascope.grammar.stream.MessageStream;

/**
 * Makes the compiler's Java report to a {@link MessageStream}. As it is, that code knows no positions within substreams
 * or bytes, forgets numbers that an enum does not list, and has no limits.
 */
final class Probes {
    private static final String STREAM = MessageStream.class.getName();

    private Probes() {}

    static String insertInto(String java) {
        return java.replaceAll(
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
    }

    private static String noted(String expression) {
        return STREAM + ".note(this._io, " + expression + ")";
    }

    private static String calculated(String member) {
        return " _attrEnd.put(\"=" + member + "\", " + STREAM + ".mark(this._io, 0));";
    }
}
