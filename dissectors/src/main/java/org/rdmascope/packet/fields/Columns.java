package org.rdmascope.packet.fields;

import java.util.HashMap;
import java.util.Map;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/** The columns of the packet list. Make one for each thread. */
public final class Columns {
    /** One row's texts, for a front end that keeps them. */
    public record Row(String source, String destination, String protocol, int length, String info) {}

    private static final int PLAN_BITS = 10;

    private final int fieldCount = Fields.ALL.size();
    private final SummaryTemplate[] summaries = new SummaryTemplate[fieldCount + Headers.ALL.size()];
    private final LinePlan[] plans = new LinePlan[1 << PLAN_BITS];
    private final Values address = new Values();
    private final AddressTexts texts = new AddressTexts();
    private final Map<Integer, SummaryTemplate> ownSummaries = new HashMap<>();
    private DissectedFrame packet = new DissectedFrame();
    private LinePlan plan = new LinePlan(packet, this::summary);

    public Row row(DissectedFrame frame) {
        select(frame);
        TextBuffer text = new TextBuffer();
        source(text);
        String source = text.toString();
        destination(text.clear());
        String destination = text.toString();
        info(text.clear());
        return new Row(source, destination, protocol(), frame.length(), text.toString());
    }

    /** Chooses the frame that the other methods describe. */
    public void select(DissectedFrame frame) {
        packet = frame;
        int slot = (LinePlan.hashOf(frame.dissection()) * 0x9e3779b1) >>> (Integer.SIZE - PLAN_BITS);
        LinePlan known = plans[slot];
        if (known == null || !known.fits(frame.dissection())) {
            known = new LinePlan(frame, this::summary);
            plans[slot] = known;
        }
        plan = known;
    }

    /** The innermost address. */
    public void source(TextBuffer out) {
        address(plan.sources, out);
    }

    public void destination(TextBuffer out) {
        address(plan.destinations, out);
    }

    private void address(LinePlan.Place[] places, TextBuffer out) {
        for (LinePlan.Place place : places) {
            if (WireReader.addSlot(packet, place.item(), place.slot(), address.clear())) {
                texts.write(place.slot().field(), address, out);
                return;
            }
        }
    }

    /** The innermost protocol's short name. */
    public String protocol() {
        return plan.protocol;
    }

    /** The summaries that the grammars give to the frame's headers and fields, and then its marks. */
    public void info(TextBuffer out) {
        int start = out.size();
        int previousLayer = Layers.NONE;
        for (LinePlan.Speaker speaker : plan.speakers) {
            int before = out.size();
            if (before > start) {
                (speaker.layer() != previousLayer && speaker.layer() != Layers.NONE ? out.append(',') : out)
                        .append(' ');
            }
            int afterSeparator = out.size();
            speaker.summary().write(packet, speaker.item(), out);
            if (out.size() == afterSeparator) {
                out.truncate(before);
            } else {
                previousLayer = speaker.layer();
            }
        }
    }

    private SummaryTemplate summary(int type) {
        if (GrammarFields.isOwn(~type)) {
            return ownSummaries.computeIfAbsent(
                    type,
                    unused -> new SummaryTemplate(type, packet.dissection().grammarFields()));
        }
        if (summaries[fieldCount + type] == null) {
            summaries[fieldCount + type] = new SummaryTemplate(type, GrammarFields.NONE);
        }
        return summaries[fieldCount + type];
    }
}
