package org.rdmascope.browse;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Finding;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Side;
import org.rdmascope.model.Step;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.text.Hex;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** Where the frames behind a result lie, display filters for them, and which results and lines deserve attention. */
public final class Evidence {
    /** The fields that lead from a packet to the other end of its exchange, the most telling first. */
    public static final List<Field> OTHER_ENDS = List.of(
            Fields.RDMA_IO_RESPONSE_IN, Fields.RDMA_RESPONSE_IN, Fields.RDMA_REQUEST_IN, Fields.RDMA_IO_REQUEST_IN);

    private static final int MOST_RUNS = 200;

    private Evidence() {}

    static Extent extent(Finding finding) {
        List<Long> frames = finding.frames();
        return new Extent(
                Objects.requireNonNullElse(finding.connection(), 0),
                finding.firstFrame(),
                frames.isEmpty() ? Long.MAX_VALUE : frames.get(frames.size() - 1));
    }

    static Extent extent(OperationResult operation) {
        return new Extent(
                operation.connection(),
                operation.first().frame(),
                Math.max(operation.last().frame(), Objects.requireNonNullElse(operation.responseFrame(), 0L)));
    }

    static Extent extent(ChainResult chain) {
        long first = Long.MAX_VALUE;
        long last = 0;
        for (Step step : chain.steps()) {
            first = Math.min(first, step.first().frame());
            last = Math.max(last, step.last().frame());
        }
        return new Extent(chain.connection(), first, last);
    }

    /** A command with no completion lasts to the end. */
    static Extent extent(CommandResult command) {
        Moment completed = command.completed();
        long sent = command.sent().frame();
        return completed == null
                ? new Extent(command.connection(), sent, Long.MAX_VALUE)
                : new Extent(
                        command.connection(),
                        command.frames().runs().stream()
                                .mapToLong(FrameSet.Run::first)
                                .reduce(Math.min(sent, completed.frame()), Math::min),
                        command.frames().runs().stream()
                                .mapToLong(FrameSet.Run::last)
                                .reduce(Math.max(sent, completed.frame()), Math::max));
    }

    static Extent extent(FlowResult flow) {
        return new Extent(
                Objects.requireNonNullElse(flow.id().connection(), 0),
                flow.first() == null ? 0 : flow.first().frame(),
                flow.last() == null ? Long.MAX_VALUE : flow.last().frame());
    }

    static String ofFlow(FlowResult flow) {
        return ofConnection(extent(flow).connection()) + " && " + Fields.RDMA_SIDE.name() + " == "
                + (flow.id().side() == Side.ACTIVE ? 0 : 1);
    }

    static String ofSession(SessionResult session) {
        return among(Fields.RDMA_CONNECTION.name(), session.connections());
    }

    /** The packets that the later tap lacks. */
    static String ofHop(PathHop hop) {
        return among("frame.number", hop.missing().all().framesInCapture());
    }

    private static String among(String field, List<? extends Number> values) {
        return values.isEmpty()
                ? field + " == 0"
                : values.stream().map(String::valueOf).collect(Collectors.joining(", ", field + " in {", "}"));
    }

    public static String ofConnection(long id) {
        return Fields.RDMA_CONNECTION.name() + " == " + id;
    }

    static String ofOperation(OperationResult operation) {
        List<FrameSet.Run> runs = operation.frames().runs();
        return runs.isEmpty() || runs.size() > MOST_RUNS
                ? during(extent(operation))
                : runs.stream()
                        .map(run -> run.words().replace("-", ".."))
                        .collect(Collectors.joining(", ", "frame.number in {", "}"));
    }

    static String ofCommand(CommandResult command) {
        return Fields.RDMA_IO_ID.name() + " == " + command.id();
    }

    static String ofKey(ChainResult chain) {
        return Fields.RDMA_KEY.name() + " == " + Hex.key(chain.key()) + " && " + during(extent(chain));
    }

    private static String during(Extent extent) {
        return ofConnection(extent.connection()) + " && frame.number "
                + (extent.last() == Long.MAX_VALUE
                        ? ">= " + extent.first()
                        : "in {" + extent.first() + ".." + extent.last() + "}");
    }

    /** A finding lists only a few of its frames; the others carry its id. */
    static String ofFinding(Finding finding) {
        Integer connection = finding.connections() > 1 ? null : finding.connection();
        String marked = Fields.RDMA_FINDING.name() + " == \"" + finding.rule().id() + '"'
                + (connection == null ? "" : " && " + ofConnection(connection));
        return finding.frames().isEmpty()
                ? marked
                : finding.frames().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ", "frame.number in {", "} || (" + marked + ")"));
    }

    public static boolean hasFailed(ConnectionResult connection) {
        return connection.state() != ConnectionState.OPEN && connection.state() != ConnectionState.CLOSED;
    }

    /** A command with no completion, unless it is one that waits for an event. */
    public static boolean isOverdue(CommandResult command) {
        return command.status() == null && !command.awaitsEvent();
    }

    /** Whether a layer of the tree is a header, and not bare payload or our own analysis. */
    public static boolean isHeader(DetailNode layer) {
        return layer.hasBytes() && !Fields.DATA.equals(layer.field());
    }

    /** Whether a line of the tree is a wrong field, a finding, a malformation or a comment. */
    public static boolean isRemark(DetailNode line) {
        return line.isWrong()
                || Fields.RDMA_FINDING.equals(line.field())
                || Fields._WS_MALFORMED.equals(line.field())
                || Fields.FRAME_COMMENT.equals(line.field());
    }
}
