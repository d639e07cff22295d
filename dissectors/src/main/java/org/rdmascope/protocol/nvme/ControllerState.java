package org.rdmascope.protocol.nvme;

import java.util.Objects;
import org.rdmascope.model.Setup;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.NvmeEventType;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nvme;

/** What an admin queue shows of its controller's state: its properties and its events. */
final class ControllerState {
    private static final int CAPABILITIES = 0x00;
    private static final int CONFIGURATION = 0x14;
    private static final int STATUS = 0x1c;
    private static final int PAGE = 4096;
    private static final int ANA_CHANGE = 0x203;

    private final Exchange exchange;
    private final AnaGroups paths;
    private boolean enabled;
    private boolean fatal;
    private long smallestPage = PAGE;

    ControllerState(Exchange exchange, AnaGroups paths) {
        this.exchange = exchange;
        this.paths = paths;
    }

    long smallestPage() {
        return smallestPage;
    }

    /** {@code value} is at the bytes that a Property Set writes. */
    void propertySet(long property, Cursor value, Operation send) {
        Nvme.NvmeConfiguration set = property == CONFIGURATION ? value.read(Headers.NVME_CONFIGURATION) : null;
        if (set == null) {
            return;
        }
        if (set.shutdown() != 0) {
            note(SessionLog.Sign.LOGOUT, send, "shut the controller down");
        } else if (!set.enable() && (enabled || exchange.connection().setup == Setup.INFERRED)) {
            note(SessionLog.Sign.CONTROLLER_RESET, send, "disabled the controller");
        }
        enabled = set.enable();
    }

    void propertyRead(long property, long askedIn, Cursor value, Operation completion) {
        if (property == CONFIGURATION) {
            value.enter(Headers.NVME_CONFIGURATION);
        }
        Nvme.NvmeCapabilities capabilities = property == CAPABILITIES ? value.read(Headers.NVME_CAPABILITIES) : null;
        if (capabilities != null) {
            smallestPage = (long) PAGE << capabilities.smallestPage();
        }
        Nvme.NvmeState state = property == STATUS ? value.read(Headers.NVME_STATE) : null;
        if (state != null
                && state.fatal()
                && !fatal
                && !completion.connection.mayLack(completion.from.peer(), askedIn)) {
            note(SessionLog.Sign.ALERT, completion, "reported a fatal controller status");
        }
        fatal = state == null ? fatal : state.fatal();
    }

    void event(Cursor result, Operation completion) {
        Nvme.NvmeEvent event = result.read(Headers.NVME_EVENT);
        if (event == null) {
            return;
        }
        int code = (int) event.eventType() << 8 | event.information();
        String words = Objects.requireNonNullElse(
                Names.NVME_EVENT_CODE.find(code),
                Names.NVME_EVENT_TYPE.of(event.eventType()) + " " + event.information());
        result.dissection().addText(Fields.NVME_EVENT, words);
        if (code == ANA_CHANGE) {
            paths.changeAnnounced();
        }
        note(
                event.eventType() <= NvmeEventType.HEALTH
                        ? SessionLog.Sign.ALERT
                        : code == ANA_CHANGE ? SessionLog.Sign.NOTICE : SessionLog.Sign.CHANGE,
                completion,
                "sent an event: " + words);
    }

    private void note(SessionLog.Sign sign, Operation send, String what) {
        exchange.log().note(sign, send.from, send.dataEnd(), what);
    }
}
