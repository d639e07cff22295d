package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.testing.WithoutIp;

/** A finding must not send its reader to look for something that the capture's transport does not have. */
class TransportWordsTest {
    private static final Pattern NOT_ON_IWARP = Pattern.compile("\\b(NAK|PSN|GID|UDP|ICRC|P_Key|CNP)s?\\b");
    private static final Pattern NEEDS_IP = Pattern.compile("\\b(UDP|4791|TCP|MPA|Terminate)\\b");
    private static final Map<Transport, Pattern> FOREIGN = Map.of(
            Transport.IWARP, NOT_ON_IWARP,
            Transport.INFINIBAND, NEEDS_IP,
            Transport.ROCEV1, NEEDS_IP,
            Transport.ROCEV2, Pattern.compile("\\b(MPA|Terminate)\\b"));

    @Test
    void noFindingSpeaksOfAnotherTransport() throws IOException {
        Set<Transport> seen = EnumSet.noneOf(Transport.class);
        Set<String> misfits = new TreeSet<>();
        outcomes().forEach(outcome -> {
            for (Finding finding : outcome.findings) {
                Transport transport = transport(outcome, finding);
                if (transport != null) {
                    seen.add(transport);
                    texts(finding)
                            .filter(FOREIGN.get(transport).asPredicate())
                            .forEach(text ->
                                    misfits.add(transport + " " + finding.rule().id() + ": " + text));
                }
            }
        });
        assertThat(seen).containsExactlyInAnyOrder(Transport.values());
        assertThat(misfits).isEmpty();
    }

    private static Stream<String> texts(Finding finding) {
        return Stream.of(
                finding.rule().title(),
                finding.summary(),
                finding.rule().explanation(),
                finding.advice(),
                String.valueOf(finding.applicationError()));
    }

    /** Null for a finding that is on no connection, unless all the capture's have one transport. */
    private static Transport transport(Outcome outcome, Finding finding) {
        List<Transport> transports = outcome.connections.stream()
                .map(closed -> closed.result())
                .filter(connection -> finding.connection() == null || finding.connection() == connection.id())
                .map(connection -> connection.transport())
                .distinct()
                .toList();
        return transports.size() == 1 ? transports.get(0) : null;
    }

    /** It has advice of its own, and no scenario. */
    private static Trace neverAnswered() {
        Dialogue dialogue = Dialogue.over(Transport.ROCEV2);
        dialogue.acknowledging = false;
        dialogue.send(Side.ACTIVE, new byte[8]);
        long send = dialogue.trace.last();
        for (int i = 0; i < 7; i++) {
            PathScenarios.resendLater(dialogue, send);
        }
        return dialogue.trace;
    }

    private static Stream<Outcome> outcomes() throws IOException {
        List<Trace> traces = new ArrayList<>();
        try (Stream<Path> incidents = Files.list(Samples.incident("any").getParent())) {
            Stream.of(Samples.all().stream(), Samples.compressed().stream(), incidents)
                    .flatMap(files -> files)
                    .filter(file -> file.toString().contains(".pcap"))
                    .forEach(file -> traces.add(Trace.of(file)));
        }
        RulesTest.scenarios().forEach(scenario -> traces.add(scenario.traffic().apply(true)));
        traces.add(neverAnswered());
        // Few captures are of InfiniBand or RoCEv1, but what goes wrong on RoCEv2 can go wrong there too.
        return traces.stream()
                .flatMap(trace -> Stream.of(trace, WithoutIp.roceV1(trace), WithoutIp.infiniband(trace)))
                .map(Trace::analyse);
    }
}
