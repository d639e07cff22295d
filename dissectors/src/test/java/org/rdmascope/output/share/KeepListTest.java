package org.rdmascope.output.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Unnamed;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/** The list and the grammars agree. */
class KeepListTest {
    private static final String FILE = "dissectors/src/main/resources/org/rdmascope/output/share/fields.txt";

    private static final Set<Field.Kind> WITHOUT_BYTES =
            Set.of(Field.Kind.PROTOCOL, Field.Kind.LABEL, Field.Kind.FRAME, Field.Kind.TIME, Field.Kind.DURATION);

    private static final List<Member> MEMBERS =
            Headers.ALL.stream().flatMap(header -> Member.of(header).stream()).toList();

    private final KeepList list = KeepList.standard();

    KeepListTest() throws IOException {}

    @Test
    void everyFieldHasADecision() {
        Set<String> undecided = new TreeSet<>();
        Fields.ALL.stream()
                .filter(field -> !WITHOUT_BYTES.contains(field.kind()))
                .forEach(field -> undecided.add(field.name()));
        // The headers of capture files are not copied, but written afresh.
        Headers.ALL.stream()
                .flatMap(header -> header.unnamed().stream())
                .filter(member -> !member.isReserved() && !member.id().startsWith("pcap"))
                .map(Unnamed::id)
                .forEach(undecided::add);
        undecided.removeAll(list.names());

        assertThat(undecided)
                .withFailMessage(
                        "`share` has no decision on these fields. Add these lines to %s:%n%s%n"
                                + "Where the diagnosis needs a field, put `only=named`, `only=0..9`, `keep` or a pseudonym"
                                + " such as `ipv4` in place of `zero`. The head of that file explains them.",
                        FILE,
                        undecided.stream().map(name -> "zero          " + name).collect(Collectors.joining("\n")))
                .isEmpty();
    }

    @Test
    void everyDecisionHasAField() {
        Set<String> unknown = new TreeSet<>(list.names());
        Fields.ALL.forEach(field -> unknown.remove(field.name()));
        MEMBERS.forEach(member -> unknown.remove(member.name()));

        assertThat(unknown)
                .withFailMessage("No grammar has %s. Remove or rename them in %s.", unknown, FILE)
                .isEmpty();
    }

    @Test
    void everyDecisionFitsItsField() {
        assertThat(MEMBERS.stream().filter(member -> !fits(list.of(member.name()), member)))
                .extracting(Member::name)
                .as("fields of the wrong size or kind for their decision in " + FILE)
                .isEmpty();
        assertThat(Fields.ALL)
                .filteredOn(field -> Set.of(Field.Kind.MAC, Field.Kind.IPV4, Field.Kind.IPV6, Field.Kind.TEXT)
                                .contains(field.kind())
                        && list.of(field.name()).equals(Decision.KEEP))
                .as("addresses and texts that are kept whatever they hold")
                .isEmpty();
    }

    private static boolean fits(Decision decision, Member member) {
        int bits = member.bitWidth();
        if (decision instanceof Decision.Only only) {
            return bits < Long.SIZE && only.ranges().stream().allMatch(range -> range.last() >>> bits == 0);
        }
        if (decision instanceof Decision.Bits kept) {
            return kept.mask() == 0
                    || bits == Long.SIZE
                    || (bits < Long.SIZE && (kept.mask() == -1 || kept.mask() >>> bits == 0));
        }
        return member.bitOffset() % Byte.SIZE == 0 && bits % Byte.SIZE == 0;
    }

    @Test
    void aFieldThatIsNotListedIsZeroedAndNoneIsListedTwice() {
        KeepList small = new KeepList("keep a.b.c .d e:f :g");

        assertThat(small.names()).containsExactlyInAnyOrder("a.b.c", "a.b.d", "e:f", "e:g");
        assertThat(small.of("a.b.e")).isEqualTo(Decision.ZERO);
        assertThatThrownBy(() -> new KeepList("keep a.b\nzero a.c .b")).hasMessageContaining("twice on a.b");
    }
}
