package org.rdmascope.model.rule;

/** What two or more points of capture show together. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum TapRule implements Rule {
    LOST_BETWEEN_TAPS(Area.STALLS
            .rule(
                    "Packets were lost between two taps",
                    "One capture point (tap) saw these packets and the next did not, and the endpoints show that they never arrived. The network between the two lost them.",
                    "Read the drop counters of the switches and links between the two taps. 'rdmascope path' lists the frames.")
            .explainsBetweenHosts(
                    Symptom.LOSS,
                    Symptom.SILENCE,
                    Symptom.BLOCKED,
                    Symptom.NO_CONNECTION,
                    Symptom.STUCK_WORK,
                    Symptom.SLOWNESS)
            .accountsFor(Definition.Extent.ITS_PACKETS)),
    LOST_BEFORE_TAPS(Area.STALLS
            .rule(
                    "Packets were lost before the first tap",
                    "Their receiver asked for them again, and no tap saw their first copy. The network between the taps is not at fault.",
                    "Look at the sender and the link from it to the first tap: its queueing discipline, its firewall and its adapter's transmit drops.")
            .explainsBetweenHosts(Symptom.LOSS, Symptom.STUCK_WORK, Symptom.SLOWNESS)
            .accountsFor(Definition.Extent.ITS_PACKETS)),
    LOST_AFTER_TAPS(Area.STALLS
            .rule(
                    "Packets were lost after the last tap",
                    "They passed the last tap unharmed and in order, and their receiver did not take them. The network between the taps is not at fault.",
                    "Look at the receiver and the link to it from the last tap: its firewall, its buffers, its adapter's discard counters and the state of its queue pair.")
            .explainsBetweenHosts(Symptom.LOSS, Symptom.STUCK_WORK, Symptom.SLOWNESS)
            .accountsFor(Definition.Extent.ITS_PACKETS)),
    CORRUPTED_BETWEEN_TAPS(Area.STALLS
            .rule(
                    "Packets were damaged between two taps",
                    "Bytes that no router may change differ between the two taps, and the receiver did not take those packets.",
                    "Look for a bad link, a faulty switch, or a device that rewrites packets between the two taps.")
            .explainsBetweenHosts(
                    Symptom.LOSS,
                    Symptom.SILENCE,
                    Symptom.REFUSAL,
                    Symptom.STUCK_WORK,
                    Symptom.HANG_UP,
                    Symptom.SLOWNESS)
            .accountsFor(Definition.Extent.ITS_PACKETS)),
    REORDERED_BETWEEN_TAPS(Area.STALLS
            .rule(
                    "Packets were reordered between two taps",
                    "They left one tap in order and reached the next out of order. It is a warning if the endpoints took that for loss and sent packets again.",
                    "Look at multipath hashing, adaptive routing and bonding between the two taps.")
            .explainsBetweenHosts(Symptom.LOSS, Symptom.STUCK_WORK, Symptom.SLOWNESS)
            .accountsFor(Definition.Extent.ITS_PACKETS)),
    REMARKED_BETWEEN_TAPS(Area.CONGESTION.rule(
            "The DSCP was changed between two taps",
            "A switch or router gave the packets another DSCP, so they may leave their lossless priority.",
            "Check the trust and remarking settings between the two taps, unless the change is intended.")),
    TAPS_NOT_MATCHED(Area.CAPTURE.rule(
            "Some packets could not be matched between taps",
            "Their copies came too far apart, or there were too many hosts or taps to follow. The counts of what happened between the taps leave them out.",
            "Capture each tap to a file of its own, and name the files together."));

    private final Definition definition;

    TapRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
