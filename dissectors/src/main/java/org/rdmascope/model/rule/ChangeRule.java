package org.rdmascope.model.rule;

/** What changed while the capture ran, and where the time goes. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum ChangeRule implements Rule {
    HEADER_CHANGED(
            Area.STALLS.rule(
                    "A header changed in the middle of a flow",
                    "The TTL, a MAC address, the VLAN or another header that should stay put took a new value. The route changed, a bond failed over, or a host was set up anew.",
                    "Nothing, if the change was intended and no fault began with it. Otherwise look in the logs of the routers and hosts at that time.")),
    TARGET_CHANGED(Area.COMMANDS.rule(
            "The target changed what it says of itself",
            "A storage target announced a change, or answered the same question differently than before.",
            "Nothing, if the change was intended. Otherwise find out from the target's log who made it.")),
    STATE_DROPPED(
            Area.COMMANDS.rule(
                    "The server dropped a client's state without a restart",
                    "The connection stayed up and had just carried I/O, yet the server no longer knew the client. The client loses its open files and locks, and has to set them up again.",
                    "Look for a second client with the same host name or client id, such as a clone or a container. If there is none, see in the server's log whether the lease expired or an administrator expelled the client.")),
    SLOWED_DOWN(Area.CONGESTION
            .rule(
                    "Like work became slower at one moment",
                    "The same kind of command or message took several times as long from one moment on. It is a note if the load rose with it, or if it may be the program's own choice.",
                    "Look at what else happened at that time, in the place where the time was added.")
            .is(Symptom.SLOWNESS)),
    LATENCY_SPIKES(Area.CONGESTION
            .rule(
                    "Some work takes far longer than its like, again and again",
                    "Three times or more, a read, a write or a message took 100 ms or more and twenty times as long as usual.",
                    "Look for what happens at those times on the path or at the peer.")
            .is(Symptom.SLOWNESS)),
    EXCHANGE_STOPPED(Area.STALLS
            .rule(
                    "Two programs stopped taking turns",
                    "Each message had drawn one from the peer. Then one was delivered, nothing followed, and the connection stayed open. The network did its part.",
                    "Look at the program whose turn it was: whether it still runs, and whether it polls its completion queue or waits for an event that it missed.")
            .is(Symptom.HOST_BEHAVIOUR)),
    TIME_SPENT(Area.COMMANDS.rule(
            "Where the time of the I/O goes",
            "The time of the kind of command that took longest in all, split into the target's, the network's and the initiator's. This is not a fault.",
            "To make the I/O faster, start with the largest share.")),
    RATE_LIMIT(Area.CONGESTION.rule(
            "What limits the rate",
            "How fast the busier direction between two hosts runs, and what its sender spends the time on. This is not a fault.",
            "To raise the rate, start with what the sender waits for."));

    private final Definition definition;

    ChangeRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
