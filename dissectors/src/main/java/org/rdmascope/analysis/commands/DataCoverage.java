package org.rdmascope.analysis.commands;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** Checks that the READs and WRITEs of a successful command did not move one part of its buffers in place of another. */
final class DataCoverage {
    private DataCoverage() {}

    static @Nullable Breached of(Trail trail) {
        Command command = trail.command;
        if (command.rdmaOperations < 2 || command.sharesBytes || trail.isFolded() || isOneRun(trail)) {
            return null;
        }
        Breached breach = of(trail, OperationKind.READ);
        return breach != null ? breach : of(trail, OperationKind.WRITE);
    }

    /** As good as all are, and then nothing needs sorting. */
    private static boolean isOneRun(Trail trail) {
        Operation before = null;
        for (Trail.Piece piece : trail.pieces) {
            Operation access = piece.message;
            if (access.kind != OperationKind.SEND) {
                if (before != null && (access.key != before.key || access.address != before.address + before.length)) {
                    return false;
                }
                before = access;
            }
        }
        return true;
    }

    private static @Nullable Breached of(Trail trail, OperationKind kind) {
        Command command = trail.command;
        List<Operation> accesses = trail.pieces.stream()
                .map(piece -> piece.message)
                .filter(access -> access.kind == kind)
                .sorted(Comparator.<Operation>comparingLong(access -> access.key)
                        .thenComparing(access -> access.address, Long::compareUnsigned))
                .toList();
        long once = 0;
        long twice = 0;
        long end = 0;
        Operation before = null;
        Operation repeat = null;
        Operation repeated = null;
        for (Operation access : accesses) {
            if (access.length == Operation.NONE) {
                return null;
            }
            long overlap = before == null || before.key != access.key
                    ? 0
                    : Math.max(0, Math.min(access.length, end - access.address));
            if (overlap > 0 && repeat == null && before != null) {
                repeat = access.firstFrame > before.firstFrame ? access : before;
                repeated = repeat == access ? before : access;
            }
            twice += overlap;
            once += access.length - overlap;
            if (overlap < access.length) {
                before = access;
                end = access.address + access.length;
            }
        }
        long never = due(command, kind) - once;
        if (repeat == null || repeated == null || never <= 0) {
            return null;
        }
        Connection connection = command.connection;
        Sentence what = Sentence.of(
                        "reported success for {}, but {did} {twice} of the buffer twice and {never} never: its {operation} is for {seen} again, where {due} is due")
                .clause(command.described())
                .text(kind == OperationKind.READ ? "read" : "wrote")
                .size(twice)
                .size(never)
                .text(kind.name())
                .memoryAddress(repeat.address)
                .memoryAddress(repeated.address + repeated.length);
        long sent = command.sent.frame();
        return Breached.by(
                        repeat.from,
                        connection,
                        Breach.DATA_COVERAGE,
                        new Moment(repeat.firstFrame, repeat.firstTime),
                        what)
                .after(repeated.firstFrame)
                .marking(
                        !connection.transport.isByteStream()
                                ? "infiniband.reth.va"
                                : kind == OperationKind.READ ? "iwarp_rdma.srcto" : "iwarp_ddp.tagged_offset")
                .provided(() -> Stream.of(Side.values())
                                .noneMatch(side -> connection.end(side).hasSentCorrupt()
                                        || connection.end(side).holes().wasCutSince(sent))
                        && connection.isWholeDuring(TimeSpan.between(command.sent.time(), command.ended.time())));
    }

    private static long due(Command command, OperationKind kind) {
        long offered = command.buffers.stream()
                .filter(buffer -> buffer.allows(kind))
                .mapToLong(Buffer::length)
                .sum();
        return command.length < 0
                ? offered
                : Math.min(offered, command.length - command.immediateBytes - command.unsolicitedBytes);
    }
}
