package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.testing.OwnGrammars;
import org.rdmascope.testing.Samples;

class OwnProtocolTest {
    @Test
    void aGrammarsFieldsAreInFiltersColumnsTheTreeAndTheBytes() {
        try (Desk desk = new Desk()) {
            desk.preferences.columns.add("rping.rkey");
            desk.workspace.readWith(OwnGrammars.options("examples/rping.ksy", "rdma.port==7129,rping"));
            desk.workspace.open(Origin.of(List.of(Samples.ROOT.resolve("examples/rping.pcap"))));
            desk.until(() -> desk.workspace.current.get() != null
                    && desk.workspace.current.get().reading.hasEnded());
            OpenCapture open = desk.workspace.current.get();

            open.filter.text.set("rping.r");
            assertThat(open.filter.completions(7))
                    .extracting(FilterEditor.Completion::text)
                    .containsExactly("rping.rkey");
            assertThat(open.filter.apply("rping.size == 100")).isTrue();
            desk.settle();
            open.packets.cycleSort("rping.rkey");
            desk.settle();
            List<PacketRow> rows = Desk.all(open.packets.window);
            assertThat(rows).hasSize(20);
            assertThat(rows.get(0).fields()).containsExactly("0x000a2a42");
            assertThat(rows.get(0).columns().protocol()).isEqualTo("RPING");

            open.navigation.jumpTo(6);
            open.detail.selectByte(63);
            assertThat(open.detail.condition()).contains("rping.rkey == 0x000a2b52");
            assertThat(open.detail.bytes.get().selected()).containsExactly(new PacketDetail.Range(62, 66));
        }
    }
}
