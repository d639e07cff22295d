package org.rdmascope.diagnosis.conformance;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.SmbMessages;
import org.rdmascope.testing.SrpMessages;
import org.rdmascope.testing.Storage;

final class StorageBreaches {
    private static final long KEY = 0x1100;
    private static final long ADDRESS = Storage.ADDRESS;

    private StorageBreaches() {}

    static Dialogue iser(Transport transport) {
        Dialogue link = Dialogue.over(transport)
                .connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
        link.send(ACTIVE, IserMessages.login(false, 0, ""));
        link.send(PASSIVE, IserMessages.login(true, 0, ""));
        return link;
    }

    private static BreachScenario iser(
            Transport transport,
            Breach rule,
            Side culprit,
            String seen,
            String due,
            BiConsumer<Dialogue, Boolean> script) {
        return new BreachScenario(rule, culprit, seen, due, fault -> {
            Dialogue link = iser(transport);
            script.accept(link, fault);
            return link.trace;
        });
    }

    /** A read whose command has this value in one byte, if it is the fault. */
    private static BiConsumer<Dialogue, Boolean> readWith(int index, int value) {
        return (link, fault) -> {
            byte[] command = IserMessages.read(1, index == 0 && value == 0x10 ? 0 : KEY, ADDRESS, 512);
            command[index] = fault ? (byte) value : command[index];
            link.send(ACTIVE, command);
            link.send(PASSIVE, IserMessages.response(1, 0));
        };
    }

    private static Stream<BreachScenario> ofIser(Transport transport) {
        return Stream.of(
                iser(transport, Breach.ISER_OPCODE, ACTIVE, "4", "1, 2 or 3", readWith(0, 0x44)),
                iser(transport, Breach.ISER_RESERVED, ACTIVE, "0x00008000", "0", readWith(2, 0x80)),
                iser(transport, Breach.ISER_RESERVED, ACTIVE, "0x00000007", "0", readWith(7, 7)),
                iser(
                        transport,
                        Breach.ISER_RESERVED,
                        ACTIVE,
                        "1",
                        "0",
                        (link, fault) -> link.send(
                                ACTIVE,
                                new Bytes()
                                        .number(fault ? 0x21aa_0004 : 0x20aa_0004, 4)
                                        .padTo(28)
                                        .toArray())),
                iser(transport, Breach.ISER_STAG_FLAG, ACTIVE, "0", "1", readWith(0, 0x10)),
                iser(transport, Breach.ISER_LENGTH, ACTIVE, "1072 bytes", "2096", (link, fault) -> {
                    byte[] command = IserMessages.write(1, KEY, ADDRESS, 2048, 2048);
                    link.send(ACTIVE, fault ? Arrays.copyOf(command, command.length - 1024) : command);
                    link.send(PASSIVE, IserMessages.response(1, 0));
                }),
                iser(transport, Breach.COMMAND_LENGTH, ACTIVE, "1024 bytes", "512", (link, fault) -> {
                    link.send(ACTIVE, IserMessages.write(1, KEY, ADDRESS, fault ? 512 : 1024, 1024));
                    link.send(PASSIVE, IserMessages.response(1, 0));
                }),
                iser(transport, Breach.ISER_HELLO, PASSIVE, "0", "a reject, or an ORD from 1 to 4", (link, fault) -> {
                    link.send(
                            ACTIVE, new Bytes().number(0x20aa_0004, 4).padTo(28).toArray());
                    link.send(
                            PASSIVE,
                            new Bytes()
                                    .number(fault ? 0x30aa_0000 : 0x30aa_0004, 4)
                                    .padTo(28)
                                    .toArray());
                }),
                iser(
                        transport,
                        Breach.DATA_COVERAGE,
                        PASSIVE,
                        "0x0000000000001000",
                        "0x0000000000001800",
                        (link, fault) -> {
                            link.send(ACTIVE, IserMessages.write(1, KEY, ADDRESS, 4096, 0));
                            link.read(PASSIVE, KEY, ADDRESS, new byte[2048]);
                            link.read(PASSIVE, KEY, fault ? ADDRESS : ADDRESS + 2048, new byte[2048]);
                            link.send(PASSIVE, IserMessages.response(1, 0));
                        }));
    }

    private static Stream<BreachScenario> of(Storage storage, Transport transport) {
        return Stream.of(
                new BreachScenario(Breach.DATA_COVERAGE, PASSIVE, "0x0000000000001000", "0x0000000000001100", fault -> {
                    Dialogue link = storage.open(transport);
                    storage.ask(link, 1);
                    // The twin writes its halves in the other order, and one of them twice.
                    if (!fault) {
                        link.write(PASSIVE, Storage.key(1), ADDRESS + 256, new byte[256]);
                    }
                    link.write(PASSIVE, Storage.key(1), ADDRESS, new byte[256]);
                    link.write(PASSIVE, Storage.key(1), ADDRESS, new byte[256]);
                    storage.complete(link, 1, true);
                    return link.trace;
                }),
                new BreachScenario(
                        Breach.COMMAND_LENGTH,
                        ACTIVE,
                        "256 bytes",
                        storage == Storage.NVME ? "512" : "512 bytes",
                        fault -> {
                            Dialogue link = storage.open(transport);
                            link.send(ACTIVE, read(storage, fault ? 256 : 512));
                            storage.complete(link, 1, !fault);
                            return link.trace;
                        }));
    }

    /** A read of 512 bytes, whose one descriptor has this length. */
    private static byte[] read(Storage storage, int offered) {
        long key = Storage.key(1);
        return switch (storage) {
            case NVME -> NvmeMessages.keyed(NvmeMessages.READ, 1, key, ADDRESS, offered);
            case RPC ->
                replaced(
                        RpcCalls.read(1, key, ADDRESS, 512),
                        new Bytes().number(key, 4).number(512, 4),
                        new Bytes().number(key, 4).number(offered, 4));
            case SMB ->
                replaced(
                        SmbMessages.data(8, 0, SmbMessages.read(1, key, ADDRESS, 512)),
                        new Bytes().littleEndian(key, 4).littleEndian(512, 4),
                        new Bytes().littleEndian(key, 4).littleEndian(offered, 4));
            case SRP -> {
                byte[] direct = SrpMessages.read(1, key, ADDRESS, 512);
                byte[] indirect = new Bytes()
                        .add(Arrays.copyOf(direct, 48))
                        .zeros(12)
                        .number(16, 4)
                        .number(512, 4)
                        .number(ADDRESS, 8)
                        .number(key, 4)
                        .number(offered, 4)
                        .toArray();
                indirect[5] = 2;
                indirect[7] = 1;
                yield indirect;
            }
        };
    }

    private static byte[] replaced(byte[] message, Bytes old, Bytes with) {
        HexFormat hex = HexFormat.of();
        return hex.parseHex(
                hex.formatHex(message).replace(hex.formatHex(old.toArray()), hex.formatHex(with.toArray())));
    }

    static Stream<BreachScenario> all() {
        return Stream.of(Transport.ROCEV2, Transport.IWARP)
                .flatMap(transport -> Stream.concat(
                        ofIser(transport), Stream.of(Storage.values()).flatMap(storage -> of(storage, transport))));
    }
}
