package org.rdmascope.grammar;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.grammar.stream.Tally;

/** Where the members of one parsed type began and ended. The generated code keeps that in four public maps. */
record Positions(Map<?, ?> starts, Map<?, ?> ends, Map<?, ?> listStarts, Map<?, ?> listEnds, Tally tally) {
    static Positions of(Object struct, Tally tally) throws ReflectiveOperationException {
        return new Positions(
                map(struct, "_attrStart"),
                map(struct, "_attrEnd"),
                map(struct, "_arrStart"),
                map(struct, "_arrEnd"),
                tally);
    }

    private static Map<?, ?> map(Object struct, String name) throws ReflectiveOperationException {
        return (Map<?, ?>) struct.getClass().getField(name).get(struct);
    }

    Tally.@Nullable Mark start(String key) {
        return mark(starts.get(key));
    }

    Tally.@Nullable Mark end(String key) {
        return mark(ends.get(key));
    }

    Tally.@Nullable Mark calculated(String key) {
        return mark(ends.get("=" + key));
    }

    List<Tally.Mark> elementStarts(String key) {
        return marks(listStarts.get(key));
    }

    List<Tally.Mark> elementEnds(String key) {
        return marks(listEnds.get(key));
    }

    private Tally.@Nullable Mark mark(@Nullable Object index) {
        return index == null ? null : tally.mark((Integer) index);
    }

    private List<Tally.Mark> marks(@Nullable Object indexes) {
        return indexes == null
                ? List.of()
                : ((List<?>) indexes)
                        .stream().map(index -> tally.mark((Integer) index)).toList();
    }
}
