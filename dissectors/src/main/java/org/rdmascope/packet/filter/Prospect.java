package org.rdmascope.packet.filter;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.rdmascope.wire.Field;

/** Whether a filter had any chance to match, so that "nothing matched" is not mistaken for evidence. */
public final class Prospect {
    /** Something that a test needs in at least one packet or row. */
    private record Need(String lack, BooleanSupplier isMet) {}

    private final Condition whole;
    private final IdentityHashMap<Condition, List<Need>> unmet = new IdentityHashMap<>();
    private final List<List<Need>> waiting = new ArrayList<>();

    /** What no packet or row has had so far, in any part of the filter. */
    private final List<Need> unseen = new ArrayList<>();

    Prospect(Condition whole, IdentityHashMap<Condition, List<FieldSource.Reader>> tests) {
        this.whole = whole;
        gather(whole, false, tests);
        waiting.add(unseen);
    }

    private void gather(Condition part, boolean isJoined, IdentityHashMap<Condition, List<FieldSource.Reader>> tests) {
        List<FieldSource.Reader> readers = tests.get(part);
        if (readers == null) {
            parts(part).forEach(inner -> gather(inner, isJoined || part instanceof Condition.All, tests));
        } else if (!(part instanceof Condition.Not)) {
            List<Need> needs = new ArrayList<>();
            for (FieldSource.Reader reader : readers) {
                needs.add(need(part, reader, isJoined));
                unseen.add(sight(part, reader));
            }
            unmet.put(part, needs);
            waiting.add(needs);
        }
    }

    private static Need need(Condition test, FieldSource.Reader reader, boolean isJoined) {
        String name = reader.field().name();
        if (isJoined && reader.isScope() && test instanceof Condition.Occurrences occurrences && !occurrences.every()) {
            return new Need("none has the " + name + " that the filter is about", test::holds);
        }
        return new Need(
                "none has a value for " + name,
                test instanceof Condition.Exists ? reader::couldBePresent : reader::isKnown);
    }

    /** Stricter than {@link #need}: an absent field and an empty list prove nothing, and neither does a search of bytes. */
    private static Need sight(Condition test, FieldSource.Reader reader) {
        Field field = reader.field();
        if ((field.kind() == Field.Kind.PROTOCOL || field.kind() == Field.Kind.BYTES)
                && !(test instanceof Condition.Exists)) {
            return new Need("the filter reads the bytes of " + field.name(), () -> false);
        }
        return new Need(
                "none has a value for " + field.name(), () -> reader.read().count() > 0);
    }

    /** A negation has none here, since it matches where its fields are absent. */
    private static List<Condition> parts(Condition condition) {
        return condition instanceof Condition.All all
                ? all.parts()
                : condition instanceof Condition.Any any
                        ? any.parts()
                        : condition instanceof Condition.Odd odd ? odd.parts() : List.of();
    }

    /** Looks at the packet or row that the filter's source points at. */
    public void observe() {
        for (int i = 0; i < waiting.size(); i++) {
            waiting.get(i).removeIf(need -> need.isMet().getAsBoolean());
        }
    }

    /** Why nothing so far could have matched, in words; empty if something could. */
    public List<String> lacks() {
        return lacks(whole).stream().distinct().toList();
    }

    /** Why a match may lie in what an incomplete capture lacks, in words; empty if it has shown all that the filter reads. */
    public List<String> unseen() {
        return unseen.stream().map(Need::lack).distinct().toList();
    }

    private List<String> lacks(Condition part) {
        List<Need> needs = unmet.get(part);
        if (needs != null) {
            return needs.stream().map(Need::lack).toList();
        }
        List<List<String>> each = parts(part).stream().map(this::lacks).toList();
        boolean oneIsEnough = !(part instanceof Condition.All);
        return oneIsEnough && each.stream().anyMatch(List::isEmpty)
                ? List.of()
                : each.stream().flatMap(List::stream).toList();
    }
}
