package org.rdmascope.diagnosis.hosts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rdmascope.analysis.hosts.HostAccount;
import org.rdmascope.analysis.hosts.HostAccount.Count;
import org.rdmascope.analysis.hosts.HostAccount.Port;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.model.PortEvent;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.HostRule;
import org.rdmascope.source.host.HostSnapshot;

/** Holds the counters of one host's ports against the wire. */
final class CounterClaims {
    private final HostAccount host;
    private final List<Claim> claims = new ArrayList<>();

    CounterClaims(HostAccount host) {
        this.host = host;
    }

    /** A port that the capture has nothing to do with may have its own troubles, which are not this report's. */
    List<Claim> all() {
        for (Port port : host.ports()) {
            if (port.sight() != null || port.isOnWire()) {
                compare(port);
            }
        }
        return claims;
    }

    private void compare(Port port) {
        List<Count> link = new ArrayList<>();
        List<Count> unseen = new ArrayList<>();
        List<Count> others = new ArrayList<>();
        for (Count count : port.counts()) {
            if (count.counted() > 0) {
                PortEvent.Kind kind = count.event().kind();
                (kind == PortEvent.Kind.LINK
                                ? link
                                : kind == PortEvent.Kind.FAULT && count.shown() == 0 ? unseen : others)
                        .add(count);
            }
        }
        raise(HostRule.ADAPTER_LINK_ERRORS, port, link, Sentence.EMPTY);
        raise(HostRule.ADAPTER_COUNTED_FAULTS, port, unseen, whyLess(port, unseen));
        List<Count> faults = port.counts().stream()
                .filter(count -> count.event().isFault() || count.event().kind() == PortEvent.Kind.AMBIGUOUS)
                .toList();
        boolean isQuiet = port.unknown().isEmpty()
                && !faults.isEmpty()
                && faults.stream().allMatch(count -> count.counted() == 0);
        raise(
                HostRule.ADAPTER_COUNTERS,
                port,
                others,
                whyLess(port, others).and(isQuiet ? "; none of its error counters rose" : ""));
        listUnknown(port);
    }

    private void listUnknown(Port port) {
        if (port.unknown().isEmpty()) {
            return;
        }
        Sentence words = Sentence.of("in {window}, counters that rdmascope does not know rose on {port} of {host}")
                .nanos(port.nanos())
                .text(port.name())
                .text(host.name());
        String joint = ": ";
        for (Map.Entry<String, Long> rise : port.unknown().entrySet()) {
            words = words.and(joint + "{counter} by {rise}").text(rise.getKey()).number(rise.getValue());
            joint = ", ";
        }
        claims.add(new Claim(HostRule.ADAPTER_COUNTERS, Severity.INFO, words)
                .variant(host.name() + " " + port.name() + " unknown")
                .advice("Look them up in the driver's documentation. They may count errors."));
    }

    private void raise(HostRule rule, Port port, List<Count> counts, Sentence ending) {
        if (counts.isEmpty()) {
            return;
        }
        Sentence words = Sentence.of("in {window}, {port} of {host} counted ")
                .nanos(port.nanos())
                .text(port.name())
                .text(host.name());
        for (int i = 0; i < counts.size(); i++) {
            words = words.and(i == 0 ? "" : "; ").and(inWords(counts.get(i)));
        }
        // What may have happened outside the capture is worth a note, and is no fault of the time that the report is
        // about.
        boolean isFault =
                rule != HostRule.ADAPTER_COUNTERS && counts.stream().anyMatch(count -> count.whileCapturing() > 0);
        claims.add(new Claim(rule, isFault ? Severity.WARNING : Severity.INFO, words.and(ending))
                .variant(host.name() + " " + port.name()));
    }

    private static Sentence inWords(Count count) {
        PortEvent event = count.event();
        Sentence words = Sentence.of("{counted}")
                .count(count.counted(), event.noun())
                .and(event.qualifier())
                .and(" ({counter})")
                .text(count.counter());
        if (count.whileCapturing() == 0 && count.shown() < count.counted()) {
            words = words.and(" over a time that goes beyond the capture");
        }
        PortEvent.Sign sign = event.sign();
        if (sign == null) {
            return words;
        }
        if (count.shown() == 0) {
            return words.and(", and the capture shows none");
        }
        words = words.and(
                count.shown() > count.counted() && event.isOneForOne()
                        ? ", and the whole capture shows {shown}"
                        : ", and the capture shows {shown}");
        return event.isOneForOne() ? words.number(count.shown()) : words.count(count.shown(), sign.noun());
    }

    private Sentence whyLess(Port port, List<Count> counts) {
        if (counts.stream().allMatch(count -> count.missed() == 0)) {
            return Sentence.EMPTY;
        }
        if (port.sight() == HostSnapshot.Sight.BYPASSED) {
            return Sentence.of("; this port's RDMA traffic bypasses the interface that was captured");
        }
        if (!host.filter().isBlank()) {
            return Sentence.of("; the capture missed the others, or its filter '{filter}' left them out")
                    .text(host.filter());
        }
        boolean showsAny = counts.stream().anyMatch(count -> count.shown() > 0);
        return Sentence.of(showsAny ? "; the capture missed the others" : "; the capture missed them");
    }
}
