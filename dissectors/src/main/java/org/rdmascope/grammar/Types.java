package org.rdmascope.grammar;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.grammar.compile.JavaNames;
import org.rdmascope.grammar.compile.KsyFile;
import org.rdmascope.grammar.compile.Sources;
import org.rdmascope.grammar.compile.Spec;

/** What the text of a grammar says of its types and their members. */
final class Types {
    private Types() {}

    static List<Spec> members(Spec type) {
        return Stream.concat(type.get("seq").children().stream(), type.get("instances").children().stream())
                .toList();
    }

    static boolean isInstance(Spec member) {
        return member.parent().key().equals("instances");
    }

    static String idOf(Spec member) {
        return isInstance(member)
                ? member.key()
                : member.has("id") ? member.get("id").text() : "_unnamed" + member.key();
    }

    static String nameOf(Spec type) {
        return type.isTop() ? type.get("meta").get("id").text() : type.key();
    }

    /** Its type, or those of its cases, without their arguments. */
    static List<String> namedBy(Spec member) {
        Spec type = member.get("type");
        List<Spec> named =
                type.has("cases") ? type.get("cases").children() : member.has("type") ? List.of(type) : List.of();
        return named.stream()
                .map(each -> each.text().replaceAll("(?s)\\(.*|\\s", ""))
                .distinct()
                .toList();
    }

    /** Null for a type of the user's. */
    static Shape.@Nullable Sort sortOf(String typeName) {
        if (typeName.matches("b1([bl]e)?")) {
            return Shape.Sort.FLAG;
        }
        if (typeName.matches("([us][1248]|b\\d+)([bl]e)?")) {
            return Shape.Sort.NUMBER;
        }
        return typeName.matches("f[48]([bl]e)?") ? Shape.Sort.REAL : typeName.matches("strz?") ? Shape.Sort.TEXT : null;
    }

    static boolean isBits(String typeName) {
        return typeName.matches("b\\d+([bl]e)?");
    }

    static boolean startsWithBits(Spec type) {
        return namedBy(type.get("seq").get("0")).stream().anyMatch(Types::isBits);
    }

    /** Looks from the inside out, and then among the imported files, as the compiler does. */
    static Spec resolve(String typeName, Spec owner, Spec member, Sources sources) throws IOException {
        List<String> steps = List.of(typeName.split("::", -1));
        List<Spec> starts = new ArrayList<>();
        for (Spec scope = owner; ; scope = scope.parent().parent()) {
            starts.add(scope.get("types").get(steps.get(0)));
            if (nameOf(scope).equals(steps.get(0))) {
                starts.add(scope);
            }
            if (scope.isTop()) {
                break;
            }
        }
        sources.files().stream()
                .map(KsyFile::spec)
                .filter(top -> nameOf(top).equals(steps.get(0)))
                .forEach(starts::add);
        for (Spec start : starts) {
            Spec found = start;
            for (String step : steps.subList(1, steps.size())) {
                found = found.get("types").get(step);
            }
            if (found.exists()) {
                return found;
            }
        }
        throw member.error("no grammar has the type " + typeName);
    }

    /** The ids that the cases of a switch use for different things. The others are one field in all cases. */
    static Set<String> disputedAmong(List<Spec> cases) {
        Map<String, Object> meanings = new HashMap<>();
        Set<String> disputed = new HashSet<>();
        for (Spec type : cases) {
            for (Spec member : members(type)) {
                Object meaning = meaningOf(type, member);
                if (!meanings.computeIfAbsent(idOf(member), id -> meaning).equals(meaning)) {
                    disputed.add(idOf(member));
                }
            }
        }
        return disputed;
    }

    private static Object meaningOf(Spec type, Spec member) {
        List<String> names = namedBy(member);
        String enumeration = member.get("enum").text();
        boolean isLocal = member.has("value")
                || type.get("enums").has(enumeration)
                || names.stream().anyMatch(type.get("types")::has);
        return List.of(
                names.stream().map(name -> name.equals("strz") ? "str" : name).toList(),
                enumeration,
                isLocal ? JavaNames.ofType(type) : "");
    }
}
