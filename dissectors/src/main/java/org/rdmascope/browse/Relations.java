package org.rdmascope.browse;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.OperationResult;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.store.StoreReader;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** Finds the operation, the command and the key that a frame belongs to. It reads the disk, on one thread at a time. */
public final class Relations {
    /** How many results that share a frame are looked at. */
    private static final int CANDIDATES = 256;

    private static final List<FrameKind> KINDS = List.of(FrameKind.values());

    private final IndexedCapture capture;
    private final StoreReader frames;
    private final RowLog<OperationResult>.Reader operations;
    private final RowLog<CommandResult>.Reader commands;
    private final RowLog<ChainResult>.Reader chains;

    public Relations(IndexedCapture capture) {
        this.capture = capture;
        frames = capture.store().reader();
        operations = capture.operations().reader();
        commands = capture.io().reader();
        chains = capture.chains().reader();
    }

    /** Keeps what was chosen, and adds what its frame belongs to. Interrupting the thread stops it. */
    public synchronized Focus complete(Focus chosen) throws IOException {
        long frame = chosen.frame();
        if (frame < 1 || frame > capture.store().count()) {
            return chosen;
        }
        DissectedFrame packet = frames.read(frame);
        long time = packet.frame().time;
        int connection =
                (int) numbers(Fields.RDMA_CONNECTION, packet).findFirst().orElse(0);
        if (connection == 0 || (chosen.connection() != 0 && chosen.connection() != connection)) {
            return new Focus(frame, time, chosen.connection(), chosen.operation(), chosen.command(), chosen.key());
        }
        List<Long> keys =
                new ArrayList<>(numbers(Fields.RDMA_KEY, packet).boxed().toList());
        Row<OperationResult> operation =
                chosen.operation() != null ? chosen.operation() : operation(connection, packet);
        if (chosen.key() != null) {
            keys.add(0, chosen.key().value().key());
        }
        if (operation != null && operation.value().key() != null) {
            keys.add(0, operation.value().key());
        }
        Row<CommandResult> command = chosen.command() != null ? chosen.command() : command(connection, packet, keys);
        if (command != null) {
            keys.addAll(
                    chosen.command() != null ? 0 : keys.size(), command.value().keys());
        }
        Row<ChainResult> key = chosen.key() != null ? chosen.key() : key(Extent.at(connection, frame), keys, packet);
        return new Focus(frame, time, connection, operation, command, key);
    }

    private @Nullable Row<OperationResult> operation(int connection, DissectedFrame packet) throws IOException {
        long frame = packet.frame().number;
        long first = numbers(Fields.RDMA_REQUEST_IN, packet).findFirst().orElse(frame);
        return first(operations.find(
                Extent.at(connection, first), operation -> operation.first().frame() == first, 1));
    }

    /** Of several commands in one frame, the one with the key. */
    private @Nullable Row<CommandResult> command(int connection, DissectedFrame packet, List<Long> keys)
            throws IOException {
        long sent = numbers(Fields.RDMA_IO_REQUEST_IN, packet).findFirst().orElse(packet.frame().number);
        List<Row<CommandResult>> found = commands.find(
                Extent.at(connection, sent), command -> command.sent().frame() == sent, CANDIDATES);
        return found.stream()
                .filter(row -> !keys.isEmpty() && row.value().keys().contains(keys.get(0)))
                .findFirst()
                .orElse(first(found));
    }

    /** A request that was refused, or its refusal, may name a key whose life has ended. */
    private @Nullable Row<ChainResult> key(Extent at, List<Long> keys, DissectedFrame packet) throws IOException {
        if (keys.isEmpty()) {
            return null;
        }
        List<Row<ChainResult>> alive = chains.find(at, chain -> keys.contains(chain.key()), CANDIDATES);
        if (!alive.isEmpty() || FieldReader.of(Fields.RDMA_FINDING).read(packet).count() == 0) {
            return alive.stream()
                    .min(Comparator.comparingInt(row -> keys.indexOf(row.value().key())))
                    .orElse(null);
        }
        Deque<Row<ChainResult>> latest = new ArrayDeque<>();
        chains.scan(new Extent(at.connection(), 1, at.last()), row -> {
            if (row.value().key() == keys.get(0)) {
                latest.clear();
                latest.add(row);
            }
            return true;
        });
        return latest.peek();
    }

    /** The frame that shows a finding best: the first of its frames that objects to something, or else its first. */
    public synchronized long decisiveFrame(Finding finding) throws IOException {
        for (long frame : finding.frames()) {
            if (frame <= capture.store().count()
                    && numbers(Fields.RDMA_KIND, frames.read(frame))
                            .anyMatch(kind -> KINDS.get((int) kind).objects())) {
                return frame;
            }
        }
        return finding.firstFrame();
    }

    private static <R> @Nullable Row<R> first(List<Row<R>> rows) {
        return rows.isEmpty() ? null : rows.get(0);
    }

    private static LongStream numbers(Field field, DissectedFrame packet) {
        Values values = FieldReader.of(field).read(packet);
        return IntStream.range(0, values.count()).mapToLong(values::number);
    }
}
