package org.rdmascope.grammar.compile;

import java.util.Set;

/** What the generated code calls the types and members of a grammar. */
public final class JavaNames {
    static final String PACKAGE = "usergrammar";

    /** Fine as ids, and yet the compiler's Java would not compile with them. */
    static final Set<String> RESERVED = Set.of(
            ("abstract assert boolean break byte case catch char class clone const continue default do double else "
                            + "enum extends final finalize finally float for getClass goto hashCode if implements import instanceof int interface long native new "
                            + "notify notifyAll null package private protected public return short static strictfp switch synchronized throw throws "
                            + "transient try void volatile wait while yield")
                    .split(" ", -1));

    private JavaNames() {}

    /** For {@link Class#forName}. */
    public static String ofType(Spec type) {
        return type.isTop()
                ? PACKAGE + "." + capitalised(type.get("meta").get("id").text())
                : ofType(type.parent().parent()) + "$" + capitalised(type.key());
    }

    public static String ofMember(String id) {
        int split = id.indexOf('_');
        return split <= 0 ? id : id.substring(0, split) + capitalised(id.substring(split));
    }

    public static String safe(String member) {
        return RESERVED.contains(member) ? member + "_" : member;
    }

    private static String capitalised(String id) {
        StringBuilder name = new StringBuilder();
        for (String word : id.split("_", -1)) {
            name.append(word.isEmpty() ? "" : Character.toUpperCase(word.charAt(0)) + word.substring(1));
        }
        return name.toString();
    }
}
