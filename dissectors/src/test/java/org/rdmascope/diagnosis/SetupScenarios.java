package org.rdmascope.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rdmascope.model.Severity.*;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.Dialogue.NOTHING;
import static org.rdmascope.testing.IwarpDialogue.*;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rdmascope.model.rule.DcRule;
import org.rdmascope.model.rule.DepthRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.DcDialogue;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** Set-up, read depth and DC. */
final class SetupScenarios {
    private static final byte[] SMALL = new byte[8];

    private SetupScenarios() {}

    static Stream<Scenario> all() {
        return Stream.of(handshakes(), readDepths(), dc()).flatMap(stream -> stream);
    }

    private static void accept(RoceDialogue roce) {
        roce.reply(4, 4, NOTHING);
        roce.readyToUse();
        roce.send(ACTIVE, SMALL);
    }

    private static Stream<Scenario> handshakes() {
        return Stream.concat(
                Stream.of(
                        Scenario.roce(SetupRule.CONNECT_REJECTED, ERROR, "private data: \"go away\"", (roce, fault) -> {
                            roce.request(7471, 4, 4, NOTHING);
                            if (fault) {
                                roce.reject(PASSIVE, 28, "go away".getBytes(UTF_8));
                            } else {
                                accept(roce);
                            }
                        }),
                        Scenario.iwarp(SetupRule.CONNECT_REJECTED, ERROR, "in the MPA handshake", (iwarp, fault) -> {
                            iwarp.openTcp(7471).startFrame(ACTIVE, CRC, 1, NOTHING);
                            iwarp.startFrame(PASSIVE, CRC | (fault ? REJECT : 0), 1, NOTHING);
                            iwarp.control(PASSIVE, FIN);
                            iwarp.control(ACTIVE, FIN);
                        }),
                        Scenario.roce(
                                SetupRule.CONNECT_UNANSWERED,
                                ERROR,
                                "first unanswered one after 3 accepted connections",
                                (roce, fault) -> {
                                    IntStream.range(0, 3)
                                            .forEach(i -> new RoceDialogue(roce.trace, 1, 2, 0x100 + i, 0x200 + i)
                                                    .connect(4));
                                    long request = roce.request(7471, 4, 4, NOTHING);
                                    if (!fault) {
                                        accept(roce);
                                    }
                                    roce.trace.pause(4 * Trace.SECOND);
                                    if (fault) {
                                        roce.trace.repeat(request);
                                    } else {
                                        roce.disconnect();
                                    }
                                }),
                        Scenario.roce(
                                SetupRule.REPLY_UNCONFIRMED,
                                ERROR,
                                "the replies do not reach it; 192.0.2.1 gave up",
                                (roce, fault) -> {
                                    long request = roce.request(7471, 4, 4, NOTHING);
                                    if (!fault) {
                                        accept(roce);
                                        return;
                                    }
                                    long reply = roce.reply(4, 4, NOTHING);
                                    roce.trace.pause(Trace.SECOND);
                                    roce.trace.repeat(request);
                                    roce.trace.repeat(reply);
                                    roce.reject(ACTIVE, 4, NOTHING);
                                }),
                        Scenario.roce(
                                SetupRule.CONNECT_UNANSWERED, ERROR, "1 MRA, so the request arrived", (roce, fault) -> {
                                    long request = roce.request(7471, 4, 4, NOTHING);
                                    if (!fault) {
                                        accept(roce);
                                        return;
                                    }
                                    roce.trace.pause(Trace.SECOND);
                                    roce.trace.repeat(request);
                                    roce.cm(
                                            PASSIVE,
                                            0x11,
                                            new Bytes().number(0x2202, 4).number(0x1101, 4));
                                }),
                        Scenario.iwarp(SetupRule.MPA_FALLBACK, INFO, "then tried revision 1", (iwarp, fault) -> {
                            if (fault) {
                                iwarp.openTcp(7471).startFrame(ACTIVE, CRC | ENHANCED, 2, depths(4, 4));
                                iwarp.control(PASSIVE, FIN);
                                iwarp.control(ACTIVE, FIN);
                            }
                            IwarpDialogue plain = new IwarpDialogue(iwarp.trace, 40_001).openTcp(7471);
                            plain.startFrame(ACTIVE, CRC, 1, NOTHING);
                            plain.startFrame(PASSIVE, CRC, 1, NOTHING);
                            plain.send(ACTIVE, SMALL);
                        }),
                        Scenario.iwarp(
                                SetupRule.CONNECT_REJECTED,
                                ERROR,
                                "nothing listened on that iWARP port",
                                (iwarp, fault) -> {
                                    iwarp.connect(4).disconnect();
                                    new IwarpDialogue(iwarp.trace, 40_001).refuseTcp(fault ? 7471 : 22);
                                }),
                        Scenario.roce(SetupRule.CONNECT_RETRIED, WARNING, "2 times", (roce, fault) -> {
                            long request = roce.request(7471, 4, 4, NOTHING);
                            roce.trace.pause(Trace.SECOND);
                            if (fault) {
                                roce.trace.repeat(request);
                            }
                            accept(roce);
                        })),
                Scenario.onBoth(SetupRule.LOGIN_FAILED, ERROR, "192.0.2.2 refused the login", (iser, fault) -> {
                    iser.connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
                    iser.send(ACTIVE, IserMessages.login(false, 0, "SessionType=Normal\0"));
                    iser.send(PASSIVE, IserMessages.login(true, fault ? 0x0201 : 0, ""));
                    iser.disconnect();
                }));
    }

    /** Keeps {@code depth} READs in flight, each answered after a while and replaced at once. */
    private static void pipeline(Dialogue dialogue, int depth) {
        IntStream.range(0, depth).forEach(i -> dialogue.requestRead(ACTIVE, 0x1501, 8L * i, 8));
        for (int i = 0; i < 8 + depth; i++) {
            dialogue.trace.pause(100_000);
            dialogue.answerRead(PASSIVE, SMALL);
            if (i < 8) {
                dialogue.requestRead(ACTIVE, 0x1501, 0x100 + 8L * i, 8);
            }
        }
    }

    private static Stream<Scenario> readDepths() {
        return Stream.of(
                        Stream.of(
                                Scenario.iwarp(
                                        DepthRule.MPA_VIOLATION,
                                        WARNING,
                                        "first FPDU is not a ready-to-receive",
                                        (iwarp, fault) -> {
                                            iwarp.openTcp(7471);
                                            Stream.of(ACTIVE, PASSIVE)
                                                    .forEach(side -> iwarp.startFrame(
                                                            side,
                                                            CRC | ENHANCED,
                                                            2,
                                                            depths(PEER_TO_PEER | 4, WRITE_RTR | 4)));
                                            if (!fault) {
                                                iwarp.write(ACTIVE, 1, 0, NOTHING);
                                            }
                                            iwarp.send(ACTIVE, SMALL);
                                        }),
                                Scenario.roce(
                                        DepthRule.READ_DEPTH_MISMATCH,
                                        WARNING,
                                        "ORD 4 to a request with IRD 2",
                                        (roce, fault) -> {
                                            roce.request(7471, fault ? 2 : 4, 4, NOTHING);
                                            accept(roce);
                                        }),
                                Scenario.roce(
                                        DepthRule.READ_DEPTH_EXCEEDED,
                                        ERROR,
                                        "1 READ though its depth is 0; the connection then failed",
                                        (roce, fault) -> {
                                            roce.connect(fault ? 0 : 1).requestRead(ACTIVE, 0x1501, 0, 8);
                                            if (fault) {
                                                roce.acknowledge(PASSIVE, 0x61, roce.psn.get(ACTIVE) - 1);
                                            } else {
                                                roce.answerRead(PASSIVE, SMALL);
                                            }
                                        })),
                        Scenario.onBoth(
                                DepthRule.READ_DEPTH_EXCEEDED,
                                WARNING,
                                "5 READs outstanding, agreed 4",
                                (dialogue, fault) -> pipeline(dialogue.connect(4), fault ? 5 : 4)),
                        Scenario.onBoth(
                                DepthRule.READ_DEPTH_LIMITED,
                                INFO,
                                "at its depth of 2 for ",
                                (dialogue, fault) -> pipeline(dialogue.connect(fault ? 2 : 8), 2)),
                        Scenario.onBoth(
                                DepthRule.READ_DEPTH_ABOVE_AGREED,
                                INFO,
                                "rounding",
                                (dialogue, fault) -> pipeline(dialogue.connect(3), fault ? 4 : 3)))
                .flatMap(stream -> stream);
    }

    private static void finish(DcDialogue episode) {
        episode.accept();
        episode.send(8);
        episode.acknowledge();
        episode.disconnect();
    }

    private static Stream<Scenario> dc() {
        return Stream.of(
                Scenario.of(
                        DcRule.DC_CONNECT_RETRIED,
                        WARNING,
                        "2 connects to reach target 0x001234 on 192.0.2.2, which sent 1 CNAK",
                        fault -> {
                            Trace trace = new Trace();
                            DcDialogue episode = new DcDialogue(trace, false, 0x77, 2, 0x1234, 0x100);
                            episode.connect(1);
                            if (fault) {
                                episode.refuse();
                                trace.pause(2 * Trace.MILLISECOND);
                                episode.connect(1);
                            }
                            finish(episode);
                            return trace;
                        }),
                Scenario.of(DcRule.DC_KEY_MISMATCH, WARNING, "possible key mismatch", fault -> {
                    Trace trace = new Trace();
                    DcDialogue good = new DcDialogue(trace, true, 0x77, 2, 0x1234, 0x100);
                    good.connect(1);
                    finish(good);
                    DcDialogue other = new DcDialogue(trace, true, 0x78, 2, 0x1234, 0x200);
                    other.connect(fault ? 2 : 1);
                    if (fault) {
                        trace.pause(70 * Trace.MILLISECOND);
                        other.connect(2);
                    } else {
                        finish(other);
                    }
                    return trace;
                }));
    }
}
