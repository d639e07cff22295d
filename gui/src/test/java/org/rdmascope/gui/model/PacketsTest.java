package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.PacketSearch;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.TimeFormat;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.text.Hex;

class PacketsTest {
    private static final String READS = "infiniband.bth.opcode == 12";
    private static final List<Long> FIRST_READS = List.of(8L, 9L, 10L, 11L, 12L, 13L, 14L, 15L, 18L);

    private final Desk desk = new Desk();
    private OpenCapture open;

    @BeforeEach
    void openSample() {
        open = desk.open("rxe-depth-exceeded");
    }

    @AfterEach
    void close() {
        desk.close();
    }

    private void filter(String text) {
        assertTrue(open.filter.apply(text));
        desk.settle();
    }

    private DetailNode field(String name) {
        return open.detail
                .nodes()
                .filter(node -> node.field() != null && node.field().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aFilterKeepsTheNearestPacketSelectedAndIsRemembered() {
        open.navigation.jumpTo(16);
        filter(READS);
        assertThat(Desk.frames(open)).hasSize(16).startsWith(FIRST_READS.toArray(Long[]::new));
        assertEquals(18, open.packets.selectedFrame());
        assertThat(desk.preferences.filterHistory).containsExactly(READS);
        filter("");
        assertThat(Desk.frames(open)).hasSize(57);
        assertEquals(17, open.packets.window.selected());
    }

    @Test
    void aBadFilterSaysWhyAndChangesNothing() {
        filter(READS);
        assertFalse(open.filter.apply("infiniband.bth.opcod == 1"));
        assertThat(open.filter.fault.get()).hasMessageContaining("did you mean infiniband.bth.opcode");
        assertEquals(READS, open.packets.filter.get());
    }

    @Test
    void completionOffersNamesForTheWordAtTheCaretOnly() {
        open.filter.text.set("udp && infiniband.bth.ps == 3");
        FilterEditor.Completion first = open.filter.completions(24).get(0);
        assertEquals(25, open.filter.complete(first));
        assertEquals("udp && infiniband.bth.psn == 3", open.filter.text.get());
        open.filter.text.set("rdma.op == \"rd");
        assertThat(open.filter.completions(14)).isEmpty();
        open.filter.text.set("dmalen");
        assertThat(open.filter.completions(6))
                .extracting(FilterEditor.Completion::text)
                .contains("infiniband.reth.dmalen");
    }

    @Test
    void aFieldJoinsTheFilter() {
        filter(READS + " || frame.number == 1");
        open.navigation.jumpTo(9);
        open.detail.select(field("infiniband.bth.psn"));
        open.filter.prepare(FilterEditor.Join.AND_NOT, open.detail.condition().orElseThrow());
        filter(open.filter.text.get());
        assertThat(Desk.frames(open)).hasSize(16).startsWith(1L, 8L, 10L);
    }

    @Test
    void aJumpToAHiddenFrameClearsTheFilterAndBackRestoresIt() {
        filter(READS);
        open.navigation.jumpTo(2);
        assertEquals("", open.filter.text.get());
        assertEquals(2, open.detail.frame());
        open.navigation.back();
        desk.settle();
        assertEquals(READS, open.packets.filter.get());
        assertEquals(8, open.packets.selectedFrame());
        open.navigation.forward();
        desk.settle();
        assertEquals(2, open.packets.selectedFrame());
    }

    @Test
    void fieldsAndBytesSelectEachOther() {
        open.navigation.jumpTo(8);
        open.detail.select(field("infiniband.reth.r_key"));
        assertThat(open.detail.bytes.get().selected()).containsExactly(new PacketDetail.Range(62, 66));
        assertEquals("00003d97", Hex.bytes(open.detail.selectedBytes()));
        open.detail.selectByte(67);
        assertEquals(field("infiniband.reth.dmalen"), open.detail.node.get());
        open.packets.window.move(1);
        assertEquals("infiniband.reth.dmalen", open.detail.node.get().field().name());
    }

    @Test
    void aFieldOfAReassembledMessageLeadsToItsBytesInAnEarlierFrame() {
        open = desk.open("rxe-iser-lio-no-remote-invalidate");
        long frame = 0;
        while (open.detail.tree.get().sources().size() < 2) {
            open.navigation.jumpTo(++frame);
        }
        DetailNode opcode = field("iscsi.opcode");
        open.detail.select(opcode);
        assertEquals(1, open.detail.bytes.get().source());
        byte[] inMessage = open.detail.selectedBytes();
        Span origin = open.detail.origins().get(0);
        assertThat(origin.frame()).isLessThan(frame);
        open.navigation.jumpTo(origin);
        PacketDetail.Bytes shown = open.detail.bytes.get();
        assertEquals(origin.frame(), open.packets.selectedFrame());
        assertArrayEquals(
                inMessage,
                Arrays.copyOfRange(
                        shown.data(),
                        shown.selected().get(0).from(),
                        shown.selected().get(0).to()));
    }

    @Test
    void aRequestAndItsResponseLinkToEachOther() {
        open.navigation.jumpTo(4);
        assertEquals(5, open.detail.linkToFollow());
        open.navigation.jumpTo(5);
        assertThat(open.detail.linkedFrames()).containsExactly(4L);
    }

    @ParameterizedTest
    @CsvSource({"LIST, connectreply, 2", "FILTER, infiniband.reth, 8", "HEX, 00:00:3d:97 00 00 08 00, 8"})
    void findSelectsTheNextMatch(PacketSearch.Kind kind, String text, long frame) {
        open.finder.find(new PacketSearch(kind, text), 1);
        desk.settle();
        assertEquals(frame, open.packets.selectedFrame());
    }

    @Test
    void findSeesTextAmongTheBytes() {
        open = desk.open("siw-iser-lio-parallel");
        open.finder.find(new PacketSearch(PacketSearch.Kind.STRING, "MPA ID Rep Frame"), 1);
        desk.settle();
        assertEquals(6, open.packets.selectedFrame());
    }

    @Test
    void findGoesRoundAndSaysWhenNothingMatches() {
        open.finder.find(new PacketSearch(PacketSearch.Kind.FILTER, READS), -1);
        desk.settle();
        assertEquals(39, open.packets.selectedFrame());
        open.finder.find(new PacketSearch(PacketSearch.Kind.LIST, "no such words"), 1);
        desk.settle();
        assertEquals("No displayed packet matches.", desk.background.notice.get());
        assertThrows(
                IllegalArgumentException.class,
                () -> open.finder.find(new PacketSearch(PacketSearch.Kind.HEX, "abc"), 1));
    }

    @Test
    void marksAreVisitedInARing() {
        filter("frame.number in {3, 30}");
        open.finder.markDisplayed();
        desk.settle();
        filter("");
        List<Long> visited = new ArrayList<>();
        for (int direction : new int[] {1, 1, -1}) {
            open.navigation.jumpToMark(direction);
            visited.add(open.packets.selectedFrame());
        }
        assertThat(visited).containsExactly(30L, 3L, 30L);
    }

    @Test
    void timesColumnsAndColoursFollowThePreferences() {
        desk.preferences.addColumn("infiniband.bth.psn");
        desk.preferences.addColumn("a.field.of.a.later.release");
        desk.preferences.colourRules.add(new ColourRule("mine", "frame.number == 9", ColourRule.Colour.ORANGE));
        desk.preferences.timeFormat.set(TimeFormat.DELTA_DISPLAYED);
        filter("frame.number in {2, 8, 9}");
        List<PacketRow> rows = Desk.all(open.packets.window);
        assertThat(rows).extracting(PacketRow::time).containsExactly("0.000000000", "0.204485000", "0.002033000");
        assertThat(rows)
                .extracting(PacketRow::colour)
                .containsExactly(ColourRule.Colour.BLUE, ColourRule.Colour.GREEN, ColourRule.Colour.ORANGE);
        assertThat(rows.get(1).fields()).containsExactly("16302245", "");
        desk.preferences.timeFormat.set(TimeFormat.RELATIVE);
        open.navigation.jumpTo(8);
        open.packets.toggleTimeReference();
        assertThat(Desk.all(open.packets.window))
                .extracting(PacketRow::time)
                .containsExactly("-0.204485000", "*REF*", "0.002033000");
    }

    @Test
    void everyStandardColouringRuleIsAFilter() {
        ColourRule.STANDARD.forEach(rule -> assertDoesNotThrow(() -> Filter.compile(rule.filter())));
    }
}
