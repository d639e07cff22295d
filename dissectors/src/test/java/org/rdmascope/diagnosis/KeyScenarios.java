package org.rdmascope.diagnosis;

import static org.rdmascope.model.Severity.*;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;

/** Misuses of memory keys, each on both transports, in an iSER exchange. */
final class KeyScenarios {
    private static final long KEY = 0x1501;
    private static final long ADDRESS = 0x7000;
    private static final byte[] BLOCK = new byte[512];

    private KeyScenarios() {}

    private static Stream<Scenario> iser(
            Rule rule, Severity severity, String words, BiConsumer<Dialogue, Boolean> script) {
        return Scenario.onBoth(rule, severity, words, (iser, fault) -> {
            iser.connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
            iser.send(ACTIVE, IserMessages.read(1, KEY, ADDRESS, 512));
            script.accept(iser, fault);
        });
    }

    private static void write(Dialogue iser, long key, long address, boolean refused) {
        iser.acknowledging = !refused;
        iser.write(PASSIVE, key, address, BLOCK);
        if (refused) {
            iser.refuseAccess(ACTIVE);
        }
    }

    private static void complete(Dialogue iser, long tag, long key) {
        iser.sendWithInvalidate(PASSIVE, key, IserMessages.response(tag, 0));
    }

    static Stream<Scenario> all() {
        return Stream.of(
                        iser(
                                KeyRule.REMOTE_ACCESS_ERROR,
                                ERROR,
                                "valid as far as the wire shows",
                                (iser, fault) -> write(iser, KEY, ADDRESS, fault)),
                        iser(
                                KeyRule.KEY_USED_AFTER_INVALIDATE,
                                ERROR,
                                "the key had been invalidated in frame",
                                (iser, fault) -> {
                                    write(iser, KEY, ADDRESS, false);
                                    complete(iser, 1, KEY);
                                    if (!fault) {
                                        iser.send(ACTIVE, IserMessages.read(2, KEY, ADDRESS, 512));
                                    }
                                    write(iser, KEY, ADDRESS, fault);
                                }),
                        iser(KeyRule.KEY_USED_AFTER_COMPLETION, WARNING, "suspected only", (iser, fault) -> {
                            iser.send(PASSIVE, IserMessages.response(1, 0));
                            if (!fault) {
                                iser.send(ACTIVE, IserMessages.read(2, KEY, ADDRESS, 512));
                            }
                            write(iser, KEY, ADDRESS, false);
                        }),
                        iser(KeyRule.KEY_STALE_TAG, ERROR, "advertised with a new tag", (iser, fault) -> {
                            iser.send(PASSIVE, IserMessages.response(1, 0));
                            iser.send(ACTIVE, IserMessages.read(2, KEY + 1, ADDRESS, 512));
                            write(iser, fault ? KEY : KEY + 1, ADDRESS, fault);
                        }),
                        iser(
                                KeyRule.KEY_OUT_OF_BOUNDS,
                                ERROR,
                                "outside the 512 bytes at 0x0000000000007000",
                                (iser, fault) -> write(iser, KEY, fault ? ADDRESS + 1 : ADDRESS, fault)),
                        iser(KeyRule.KEY_WRONG_DIRECTION, WARNING, "against the direction", (iser, fault) -> {
                            if (fault) {
                                iser.read(PASSIVE, KEY, ADDRESS, BLOCK);
                            } else {
                                write(iser, KEY, ADDRESS, false);
                            }
                        }),
                        iser(KeyRule.KEY_SHARED, INFO, "in 2 commands", (iser, fault) -> {
                            iser.send(PASSIVE, IserMessages.response(1, 0));
                            iser.send(ACTIVE, IserMessages.read(2, fault ? KEY : KEY + 1, ADDRESS, 512));
                        }),
                        iser(KeyRule.WRONG_KEY_INVALIDATED, ERROR, "0x00001601", (iser, fault) -> {
                            iser.send(ACTIVE, IserMessages.read(2, 0x1601, ADDRESS, 512));
                            complete(iser, 1, fault ? 0x1601 : KEY);
                            // A tag that comes round again must not be taken for the command before it.
                            iser.send(ACTIVE, IserMessages.read(1, 0x1701, ADDRESS, 512));
                            complete(iser, 1, 0x1701);
                        }),
                        Scenario.onBoth(KeyRule.INVALIDATION_NOT_AGREED, ERROR, "ruled out", (iser, fault) -> {
                            iser.connect(
                                    IserMessages.PORT,
                                    4,
                                    IserMessages.privateData(!fault),
                                    IserMessages.privateData(!fault));
                            iser.send(ACTIVE, IserMessages.read(1, KEY, ADDRESS, 512));
                            complete(iser, 1, KEY);
                        }))
                .flatMap(stream -> stream);
    }
}
