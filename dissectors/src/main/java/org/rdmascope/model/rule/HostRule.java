package org.rdmascope.model.rule;

/** What the hosts' own snapshots add to the wire. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum HostRule implements Rule {
    ADAPTER_COUNTERS(Area.CAPTURE.rule(
            "What the adapter counted meanwhile",
            "A port's counters rose by this much between the first snapshot and the last. They count for the whole port, so a capture filter, a sniffer that loses packets, or a mirror of only part of its traffic makes the capture show less.",
            "Where the capture shows less than the adapter counted, take the report's counts as lower bounds.")),
    ADAPTER_COUNTED_FAULTS(
            Area.CAPTURE.rule(
                    "The adapter counted faults that the capture does not show",
                    "The port's error counters rose, and the capture holds no packet of that kind, or the fault leaves none. The faults are real, but the capture cannot say which connection had them.",
                    "Capture again without a filter, in both directions, and at a rate that the capture can hold. For snapshots taken with 'rdmascope host', take two while the capture runs.")),
    ADAPTER_LINK_ERRORS(Area.CAPTURE.rule(
            "The adapter counted errors on its link",
            "The port lost its link, received damaged packets or could not send some. A capture on the host cannot show this, since the adapter drops such packets first; it shows only the resends that follow.",
            "Check the cable, the transceivers and the counters of the switch port.")),
    HOST_KEY_STATE(
            Area.CAPTURE.rule(
                    "What the host reported of a refused key",
                    "The host that refused a request lists its memory regions with their keys and lengths. It does not list their access rights or memory windows, and most kernels do not tell their addresses.",
                    "If the key was gone, look at when the program deregisters it. If it was registered and long enough, check its access rights and the request's address.")),
    HOST_SNAPSHOT_INCOMPLETE(Area.CAPTURE.rule(
            "Part of a host's state is unknown",
            "A snapshot could not read everything, or was taken long before or after the capture. Numbers of queue pairs and keys get reused, so an old snapshot can name the wrong process.",
            "Install iproute2 for its program rdma, run as root, and take snapshots while the connections are open.")),
    HOST_SNAPSHOT_IGNORED(Area.CAPTURE.rule(
            "A host's snapshot was ignored",
            "It is damaged, has a version that this rdmascope does not read, or is from a host that has no packets in the capture. The packets are analysed without it.",
            "Run 'rdmascope host' on a host whose traffic was captured, and pass its output with --host."));

    private final Definition definition;

    HostRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
