package org.rdmascope.diagnosis.hosts;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.rdmascope.analysis.hosts.HostAccount;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.model.Bus;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.source.host.HostSnapshot;

/** Tells why a capture holds no RDMA traffic, so that nobody is advised to do what they have just done. */
public final class EmptyCapture {
    private static final String START_TRAFFIC =
            "Start the RDMA traffic while the capture runs, and check with 'rdma resource show qp' that it uses this port.";

    private final List<HostAccount.Port> ports = new ArrayList<>();
    private String filter = "";

    public void watch(Bus events) {
        events.on(HostAccount.class, host -> {
            if (host.isCapturer()) {
                ports.addAll(host.ports());
                filter = host.filter();
            }
        });
    }

    /** There is {@code adviceOnTcp} if the traffic is in the capture, as plain TCP. */
    public String advice(CaptureFacts capture, Optional<String> adviceOnTcp) {
        String busyElsewhere = names(port -> port.sight() != HostSnapshot.Sight.CAPTURED && isBusy(port));
        String captured = names(port -> port.sight() == HostSnapshot.Sight.CAPTURED);
        String busy = names(port -> port.sight() == HostSnapshot.Sight.CAPTURED && isBusy(port));
        String down = names(port ->
                port.sight() == HostSnapshot.Sight.CAPTURED && !port.state().equals("active"));
        String bypassed = names(port -> port.sight() == HostSnapshot.Sight.BYPASSED);
        if (!busy.isEmpty()) {
            return "The counters of " + busy + " show traffic that the capture did not get. "
                    + (filter.isBlank()
                            ? "Traffic within one host never reaches the link. For any other, capture on a switch mirror."
                            : "Capture again without the filter '" + filter + "'.");
        }
        if (!busyElsewhere.isEmpty()) {
            return "Meanwhile the counters of " + busyElsewhere
                    + " show RDMA traffic: capture there. rdmascope -D lists the ways.";
        }
        if (!down.isEmpty()) {
            return "The port " + down + " is not active. Check its link with 'rdma link'.";
        }
        if (adviceOnTcp.isPresent()) {
            return adviceOnTcp.get();
        }
        if (!captured.isEmpty()) {
            return "The capture was on " + captured + ", where RDMA traffic would show. " + START_TRAFFIC
                    + filterHint();
        }
        if (!bypassed.isEmpty()) {
            return "RDMA traffic bypasses the interface that was captured. Capture on " + bypassed
                    + " or on a switch mirror.";
        }
        return capture.frames > 0
                ? CaptureRule.NO_RDMA.advice()
                : "No packet arrived at all. " + START_TRAFFIC
                        + " An adapter's RDMA traffic shows only on its RDMA device, and not on its network interface.";
    }

    private String filterHint() {
        return filter.isBlank() ? "" : " Check the filter '" + filter + "' too.";
    }

    private static boolean isBusy(HostAccount.Port port) {
        return Objects.requireNonNullElse(port.packets(), 0L) > 0;
    }

    private String names(Predicate<HostAccount.Port> chosen) {
        return ports.stream().filter(chosen).map(HostAccount.Port::name).collect(Collectors.joining(" and "));
    }
}
