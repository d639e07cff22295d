package org.rdmascope.diagnosis.contrast;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Labels;
import org.rdmascope.transport.event.Operation;

/**
 * One thing that was tried, and worked or failed.
 *
 * @param from the side that tried
 * @param packetSize the payload of a packet, if that is known; else 0
 * @param weight how many of its kind it stands for
 */
public record Trial(
        Kind kind,
        Connection connection,
        Side from,
        TimeSpan span,
        @Nullable Operation operation,
        @Nullable Command command,
        int packetSize,
        long weight)
        implements Case {
    /** Only trials of one kind are compared. */
    public enum Kind {
        SET_UP("connect request"),
        CONNECTION("connection"),
        REQUEST("request"),
        COMMAND("command"),
        PACKET("packet");

        final String noun;

        Kind(String noun) {
            this.noun = noun;
        }
    }

    public static Trial setUp(Connection connection) {
        return new Trial(Kind.SET_UP, connection, Side.ACTIVE, TimeSpan.at(connection.start.time()), null, null, 0, 1);
    }

    /** For a failure, the span begins when an answer was overdue. */
    public static Trial connection(Connection connection, Side from, TimeSpan span) {
        return new Trial(Kind.CONNECTION, connection, from, span, null, null, 0, 1);
    }

    public static Trial of(Operation request) {
        return new Trial(
                Kind.REQUEST,
                request.connection,
                request.from,
                TimeSpan.between(request.firstTime, request.lastTime),
                request,
                null,
                0,
                1);
    }

    public static Trial of(Command command) {
        return new Trial(
                Kind.COMMAND,
                command.connection,
                command.from,
                TimeSpan.between(command.sent.time(), command.ended.time()),
                null,
                command,
                0,
                1);
    }

    public static Trial lostPacket(Connection connection, Side from, long time, int size) {
        return new Trial(Kind.PACKET, connection, from, TimeSpan.at(time), null, null, size, 1);
    }

    /** The packets that carried a message's data. */
    static Trial packetsOf(Operation message) {
        Side carrier = message.kind == OperationKind.READ ? message.from.peer() : message.from;
        long length = Math.max(1, message.length);
        int size = (int) Math.min(length, Math.max(1, message.connection.end(carrier).largestSent));
        return new Trial(
                Kind.PACKET,
                message.connection,
                carrier,
                TimeSpan.between(message.firstTime, message.lastTime),
                null,
                null,
                size,
                (length + size - 1) / size);
    }

    @Override
    public int connectionId() {
        return connection.id;
    }

    Endpoint sender() {
        return connection.end(from);
    }

    Endpoint receiver() {
        return connection.end(from.peer());
    }

    Labels labels() {
        return kind == Kind.SET_UP ? sender().firstLabels : sender().dataLabels;
    }
}
