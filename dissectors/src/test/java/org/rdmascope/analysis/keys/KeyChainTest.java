package org.rdmascope.analysis.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.Dialogue.NOTHING;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;
import org.rdmascope.text.Words;

/** Key chains and I/O rows, on synthetic iSER. */
class KeyChainTest {
    private static final long ADDRESS = 0x7000;

    private static Dialogue iser(Transport transport) {
        return Dialogue.over(transport)
                .connect(IserMessages.PORT, 16, IserMessages.privateData(true), IserMessages.privateData(true));
    }

    /** Inferred steps are in brackets. */
    private static String steps(ChainResult chain) {
        return chain.steps().stream()
                .map(step ->
                        step.isSeen() ? Words.of(step.kind()) + " x" + step.count() : "[" + Words.of(step.kind()) + "]")
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROCEV2", "IWARP"})
    void aKeyEndsRemotelyWhenSeenAndLocallyByInference(Transport transport) {
        Dialogue iser = iser(transport);
        iser.send(ACTIVE, IserMessages.read(1, 0x1501, ADDRESS, 1024));
        iser.write(PASSIVE, 0x1501, ADDRESS, new byte[512]);
        iser.write(PASSIVE, 0x1501, ADDRESS + 512, new byte[512]);
        iser.sendWithInvalidate(PASSIVE, 0x1501, IserMessages.response(1, 0));
        iser.send(ACTIVE, IserMessages.read(2, 0x1502, ADDRESS, 512));
        iser.write(PASSIVE, 0x1502, ADDRESS, new byte[512]);
        iser.send(PASSIVE, IserMessages.response(2, 0));
        iser.send(ACTIVE, IserMessages.read(3, 0x1503, ADDRESS, 512));
        assertThat(iser.trace.analyse().chains)
                .extracting(KeyChainTest::steps, chain -> chain.invalidation())
                .containsExactly(
                        tuple("[register] advertise x1 write x2 invalidate x1", ChainResult.Invalidation.REMOTE),
                        tuple("[register] advertise x1 write x1 [invalidate]", ChainResult.Invalidation.LOCAL),
                        tuple("[register] advertise x1", ChainResult.Invalidation.UNKNOWN));
    }

    @Test
    void aKeyThatIsReadAndWrittenInTurnKeepsEveryAccessInFewSteps() {
        Dialogue program = Dialogue.over(Transport.ROCEV2).connect(16);
        for (int i = 0; i < 100; i++) {
            program.write(ACTIVE, 0x1501, ADDRESS, new byte[8]);
            program.read(ACTIVE, 0x1501, ADDRESS, new byte[16]);
        }
        program.sendWithInvalidate(ACTIVE, 0x1501, new byte[8]);
        ChainResult chain = program.trace.analyse().chains.get(0);
        assertThat(steps(chain))
                .isEqualTo("[register] " + "write x1 read x1 ".repeat(11) + "write x89 read x89 invalidate x1");
        assertThat(chain.steps().get(24).bytes()).isEqualTo(89 * 16);
        assertThat(chain.steps().get(24).last().frame() + 2)
                .isEqualTo(chain.steps().get(25).first().frame());
    }

    @Test
    void theTargetsOwnKeysShowInItsReadsOnIwarp() {
        IwarpDialogue iser = (IwarpDialogue) iser(Transport.IWARP);
        iser.send(ACTIVE, IserMessages.write(1, 0x1501, ADDRESS, 1536, 0));
        long[] sinks = {0x51ff, 0x5207, 0x5100};
        for (int piece = 0; piece < sinks.length; piece++) {
            iser.sinkKey = sinks[piece];
            iser.read(PASSIVE, 0x1501, ADDRESS + 512L * piece, new byte[512]);
        }
        iser.sendWithInvalidate(PASSIVE, 0x1501, IserMessages.response(1, 0));
        Outcome outcome = iser.trace.analyse();
        assertThat(outcome.chains)
                .filteredOn(chain -> chain.role() == ChainResult.Role.READ_SINK)
                .allMatch(
                        chain -> chain.owner().equals(outcome.connections.get(0).connection().passive.address)
                                && chain.sourceKey() == 0x1501
                                && "WRITE(10)".equals(chain.command()))
                .extracting(chain -> chain.key(), chain -> chain.previousKey(), KeyChainTest::steps)
                .containsExactly(
                        tuple(0x51ffL, null, "[register] read x1 [invalidate]"),
                        tuple(0x5207L, null, "[register] read x1"),
                        tuple(0x5100L, 0x51ffL, "[register] read x1"));
        assertThat(outcome.commands)
                .extracting(row -> row.rdmaOperations, row -> row.rdmaBytes)
                .containsExactly(tuple(3, 1536L));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROCEV2", "IWARP"})
    void aKeyThatComesRoundAgainHasASecondLife(Transport transport) {
        Dialogue iser = iser(transport);
        for (int use = 0; use < 258; use++) {
            long key = 0x1500 | (use & 0xff);
            iser.send(ACTIVE, IserMessages.read(use, key, ADDRESS, 512));
            iser.write(PASSIVE, key, ADDRESS, new byte[512]);
            iser.sendWithInvalidate(PASSIVE, key, IserMessages.response(use, 0));
        }
        Outcome outcome = iser.trace.analyse();
        assertThat(outcome.chains).hasSize(258).allMatch(chain -> chain.steps().size() == 4);
        assertThat(outcome.findings).isEmpty();
    }

    @Test
    void aKeyThatNeverWorkedIsNotSaidToHaveBeenRegistered() {
        Dialogue roce = Dialogue.over(Transport.ROCEV2).connect(4);
        roce.requestRead(ACTIVE, 0xbad01, 0, 8);
        roce.refuseAccess(PASSIVE);
        assertThat(roce.trace.analyse().chains)
                .extracting(KeyChainTest::steps, chain -> chain.steps().get(0).refused())
                .containsExactly(tuple("read x1", true));
    }

    @ParameterizedTest(name = "first READ at offset {0}")
    @ValueSource(ints = {0, 1024})
    void aWritesBytesAreSplitByHowTheyTravelledUnderEitherConvention(int offset) {
        Dialogue iser = iser(Transport.ROCEV2);
        iser.acknowledging = false;
        iser.send(ACTIVE, IserMessages.write(1, 0x1501, ADDRESS, 2048, 512));
        iser.send(ACTIVE, IserMessages.dataOut(1, 512));
        iser.read(PASSIVE, 0x1501, ADDRESS + offset, new byte[1024]);
        iser.trace.pause(Trace.MILLISECOND);
        iser.sendWithInvalidate(PASSIVE, 0x1501, IserMessages.response(1, 0));
        Outcome outcome = iser.trace.analyse();
        assertThat(outcome.commands).singleElement().satisfies(row -> {
            assertThat(List.of(row.unit, row.offset, row.length)).containsExactly(1L, 2048L, 2048L);
            assertThat(List.of(row.immediateBytes, row.unsolicitedBytes, row.rdmaBytes))
                    .containsExactly(512L, 512L, 1024L);
            assertThat(List.of(
                            row.figures().beforeData(),
                            row.figures().duringData(),
                            row.figures().afterData(),
                            row.latency()))
                    .extracting(OptionalLong::getAsLong)
                    .containsExactly(20_000L, 10_000L, 1_010_000L, 1_040_000L);
            assertThat(row.figures().status()).isEqualTo("GOOD");
        });
        assertThat(outcome.findings).isEmpty();
    }

    @Test
    void theTwelveByteHeaderHasZeroBasedKeys() {
        Dialogue iser = Dialogue.over(Transport.IWARP).connect(IserMessages.PORT, 16, NOTHING, NOTHING);
        iser.send(
                ACTIVE,
                new Bytes()
                        .number(0x14, 1)
                        .padTo(8)
                        .number(0x1501, 4)
                        .add(IserMessages.command(1, 0xc0, 0x28, 512, 0))
                        .toArray());
        iser.write(PASSIVE, 0x1501, 0, new byte[512]);
        iser.send(
                PASSIVE,
                new Bytes()
                        .number(0x10, 1)
                        .padTo(12)
                        .add(Arrays.copyOfRange(IserMessages.response(1, 0), 28, 76))
                        .toArray());
        Outcome outcome = iser.trace.analyse();
        assertThat(outcome.commands)
                .extracting(
                        row -> row.name,
                        row -> row.rdmaBytes,
                        row -> row.figures().status())
                .containsExactly(tuple("READ(10)", 512L, "GOOD"));
        assertThat(outcome.onlyConnection().result().facts())
                .extracting(Fact::value)
                .contains("zero-based (12-byte headers)");
    }

    @Test
    void helloGivesTheDepthThatRevisionOneLacks() {
        IwarpDialogue iser = new IwarpDialogue(new Trace()).openTcp(IserMessages.PORT);
        iser.startFrame(ACTIVE, IwarpDialogue.CRC, 1, NOTHING);
        iser.startFrame(PASSIVE, IwarpDialogue.CRC, 1, NOTHING);
        iser.send(ACTIVE, new Bytes().number(0x20aa, 2).number(16, 2).padTo(28).toArray());
        iser.send(PASSIVE, new Bytes().number(0x30aa, 2).number(8, 2).padTo(28).toArray());
        assertThat(iser.trace
                        .analyse()
                        .onlyConnection()
                        .result()
                        .reads()
                        .passive()
                        .limit())
                .isEqualTo(new ReadLimit(8, 16, 8, 8));
    }

    @ParameterizedTest
    @CsvSource({
        "0x80, 0x80, agreed, virtual",
        "0x80, 0xc0, declined by the target, virtual",
        "0xc0, 0xc0, not allowed by the initiator, virtual",
        "0xc0, 0x00, not allowed by the initiator, virtual",
        "0xc0, 0x80, 'not allowed: the initiator refused it', virtual",
        "0x80, 0x00, allowed; the target did not say, virtual",
        "0x00, 0x80, agreed, virtual",
        "0x00, 0xc0, declined by the target, virtual",
        "0x00, 0x00, unknown, unknown"
    })
    void whatIsersPrivateDataAgrees(int request, int reply, String invalidation, String addresses) {
        for (Transport transport : List.of(Transport.ROCEV2, Transport.IWARP)) {
            Dialogue iser = Dialogue.over(transport)
                    .connect(IserMessages.PORT, 16, new byte[] {(byte) request, 0, 0, 0}, new byte[] {
                        (byte) reply, 0, 0, 0
                    });
            Map<String, String> facts = iser.trace.analyse().onlyConnection().result().facts().stream()
                    .collect(Collectors.toMap(Fact::name, Fact::value));
            assertThat(facts.get("remote invalidation")).startsWith(invalidation);
            assertThat(facts).containsEntry("addresses", addresses);
        }
    }
}
