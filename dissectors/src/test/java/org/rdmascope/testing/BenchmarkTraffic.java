package org.rdmascope.testing;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;

/** Writes the benchmark's synthetic captures: {@code BenchmarkTraffic KIND COUNT FILE}. */
public final class BenchmarkTraffic {
    private static final int CONNECTIONS = 64;
    private static final byte[] SMALL = new byte[64];
    private static final byte[] BLOCK = new byte[512];

    private BenchmarkTraffic() {}

    public static void main(String[] arguments) throws IOException {
        int count = Integer.parseInt(arguments[1]);
        try (OutputStream out = new BufferedOutputStream(new FileOutputStream(arguments[2]), 1 << 20)) {
            out.write(Trace.pcapHeader(LinkType.ETHERNET));
            Consumer<Frame> file = frame -> {
                try {
                    out.write(Trace.pcapRecord(frame));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
            generate(arguments[0], count, new Trace(file, 500));
        }
    }

    /** The count is of packets for roce, large, iwarp, iser and nvme, and otherwise of what the kind names. */
    public static void generate(String kind, int count, Trace trace) {
        switch (kind) {
            case "roce" -> mixed(trace, count, connections(i -> roce(trace, i).connect(16), count));
            case "iwarp" ->
                mixed(trace, count, connections(i -> new IwarpDialogue(trace, 40_000 + i).connect(16), count));
            case "large" -> large(trace, count);
            case "iser" -> iser(trace, count);
            case "nvme" -> nvme(trace, count);
            case "short-connections" ->
                IntStream.range(0, count).forEach(i -> shortConnection(trace, i).disconnect());
            case "open-connections" -> IntStream.range(0, count).forEach(i -> shortConnection(trace, i));
            case "keys" -> keys(trace, count);
            case "flows" -> flows(trace, count);
            default -> throw new IllegalArgumentException("no traffic is called " + kind);
        }
    }

    private static RoceDialogue roce(Trace trace, int number) {
        return new RoceDialogue(trace, 1, 2, 0x100 + number, 0x80_0000 + number);
    }

    private static List<Dialogue> connections(java.util.function.IntFunction<Dialogue> each, int packets) {
        return IntStream.range(0, Math.max(1, Math.min(CONNECTIONS, packets / 50)))
                .mapToObj(each)
                .toList();
    }

    private static void until(Trace trace, int packets, IntConsumer step) {
        for (int i = 0; trace.last() < packets; i++) {
            step.accept(i);
        }
    }

    /** 64-byte WRITEs, Sends and READs in turn on each connection, every one answered. */
    private static void mixed(Trace trace, int packets, List<Dialogue> connections) {
        until(trace, packets, i -> {
            Dialogue connection = connections.get(i % connections.size());
            long address = 0x7f00_0000_0000L + 64L * (i & 0xffff);
            switch (i / connections.size() % 3) {
                case 0 -> connection.write(ACTIVE, 0x1501, address, SMALL);
                case 1 -> connection.send(ACTIVE, SMALL);
                default -> connection.read(ACTIVE, 0x1501, address, SMALL);
            }
        });
    }

    /** WRITEs of 64 KiB, in packets of 4 KiB. */
    private static void large(Trace trace, int packets) {
        List<Dialogue> connections = connections(
                i -> {
                    RoceDialogue connection = roce(trace, i);
                    connection.mtu = 4096;
                    return connection.connect(16);
                },
                packets);
        byte[] data = new byte[64 << 10];
        until(trace, packets, i -> connections.get(i % connections.size()).write(ACTIVE, 0x1501, 0, data));
    }

    /** 512-byte reads and writes, each with a freshly registered key that its response invalidates. */
    private static void iser(Trace trace, int packets) {
        List<Dialogue> queues = connections(
                i -> roce(trace, i)
                        .connect(IserMessages.PORT, 16, IserMessages.privateData(true), IserMessages.privateData(true)),
                packets);
        until(trace, packets, i -> {
            Dialogue queue = queues.get(i % queues.size());
            int round = i / queues.size();
            long key = (0x100L + i % queues.size() * 32L + round % 32) << 8 | (round / 32 & 0xff);
            if (round % 2 == 0) {
                queue.send(ACTIVE, IserMessages.read(round, key, 0x1000, BLOCK.length));
                queue.write(PASSIVE, key, 0x1000, BLOCK);
            } else {
                queue.send(ACTIVE, IserMessages.write(round, key, 0x1000, BLOCK.length, 0));
                queue.read(PASSIVE, key, 0x1000, BLOCK);
            }
            queue.sendWithInvalidate(PASSIVE, key, IserMessages.response(round, 0));
        });
    }

    /** 512-byte reads through a freshly registered key, and 512-byte writes in the capsule. */
    private static void nvme(Trace trace, int packets) {
        List<Dialogue> queues = connections(
                i -> roce(trace, i)
                        .connect(Storage.NVME.port, 16, NvmeMessages.request(i + 1, 128), NvmeMessages.reply(128)),
                packets);
        until(trace, packets, i -> {
            Dialogue queue = queues.get(i % queues.size());
            int round = i / queues.size();
            long key = (0x100L + i % queues.size() * 32L + round / 2 % 32) << 8 | (round / 64 & 0xff);
            if (round % 2 == 0) {
                queue.send(ACTIVE, NvmeMessages.keyed(NvmeMessages.READ, round, key, 0x1000, BLOCK.length));
                queue.write(PASSIVE, key, 0x1000, BLOCK);
                queue.sendWithInvalidate(PASSIVE, key, NvmeMessages.completion(round, 0));
            } else {
                queue.send(ACTIVE, NvmeMessages.writeInCapsule(round, BLOCK));
                queue.send(PASSIVE, NvmeMessages.completion(round, 0));
            }
        });
    }

    private static Dialogue shortConnection(Trace trace, int number) {
        Dialogue connection = roce(trace, number).connect(1);
        connection.write(ACTIVE, 0x1501, 0x1000, SMALL);
        return connection;
    }

    /** Connections among 200 hosts that are all active together, and long enough to be compared. */
    private static void flows(Trace trace, int count) {
        List<RoceDialogue> all = IntStream.range(0, count)
                .mapToObj(i ->
                        new RoceDialogue(trace, 1 + i % 100, 101 + i / 100 % 100, 0x100 + i, 0x80_0000 + i).connect(4))
                .map(RoceDialogue.class::cast)
                .toList();
        for (int round = 0; round < 5; round++) {
            all.forEach(connection -> connection.write(ACTIVE, 0x1501, 0, BLOCK));
        }
    }

    /** Every WRITE has a key of its own index, and none is ever invalidated. */
    private static void keys(Trace trace, int count) {
        List<Dialogue> connections = connections(i -> roce(trace, i).connect(16), count);
        for (int i = 0; i < count; i++) {
            Dialogue connection = connections.get(i % connections.size());
            connection.acknowledging = i / connections.size() % 8 == 7;
            connection.write(ACTIVE, (i + 1L) << 8, 0x1000, new byte[8]);
        }
    }
}
