package org.rdmascope.model.rule;

/** Refused accesses, and misuses of memory keys. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum KeyRule implements Rule {
    REMOTE_ACCESS_ERROR(Area.KEYS
            .rule(
                    "The responder refused access to its memory",
                    "NAK 0x62, or the matching Terminate, ends the connection. The key was not valid, the range was outside its region, or the region lacks the right; the NAK does not say which.",
                    "On the responder, compare the key, address and length with the registration, its access flags and its protection domain, and look for a deregistration or local invalidation, which sends no packet.")
            .needs(Need.ANSWERS)
            .is(Symptom.REFUSED_ACCESS)
            .explains(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.SILENCE)),
    KEY_USED_AFTER_INVALIDATE(Area.KEYS
            .rule(
                    "A key was used after its invalidation",
                    "The requester sent a Send with Invalidate for the key and, later in its own sequence, a new request with it.",
                    "Find the work request that was posted after the invalidating Send; often a completion is sent before the last data transfer.")
            .needs(Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_USED_AFTER_COMPLETION(Area.KEYS
            .rule(
                    "A key was used after its command completed",
                    "The command that advertised the key had been completed, so its owner was free to invalidate it and reuse the memory. The access may work and still corrupt data.",
                    "Have the target post its completion after the last READ or WRITE of the command.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_STALE_TAG(Area.KEYS
            .rule(
                    "An old tag of a key was used",
                    "The key's index had been advertised again with a new tag, and a later request still carries the old one.",
                    "Look for a cached key on the requester, or for a command that the initiator gave up while the target still worked on it.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_OUT_OF_BOUNDS(Area.KEYS
            .rule(
                    "An access lies outside the advertised buffer",
                    "The range of the request fits none of the buffers that open commands advertised with this key.",
                    "Compare the requester's offset and length arithmetic with the command's; for iSER writes, check how both sides count immediate data.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_WRONG_DIRECTION(Area.KEYS
            .rule(
                    "An access goes against the advertisement",
                    "A buffer advertised as a source was written, or one advertised as a sink was read. Linux initiators register both rights, so this often goes unpunished.",
                    "Check how the target derives the direction from the command.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_SHARED(Area.KEYS
            .rule(
                    "One key serves many commands",
                    "The same key is advertised again and again, so it is a global or long-lived key and has no lifetime to check. It gives the peer access to more than one command's buffer.",
                    "If that is not intended, turn on registration for every command (always_register for iSER, register_always for NVMe and SRP).")
            .needs(Need.PROTOCOL)),
    WRONG_KEY_INVALIDATED(Area.KEYS
            .rule(
                    "A completion invalidated another command's key",
                    "The Send with Invalidate names a key that the completed command did not advertise. Linux initiators treat that as fatal.",
                    "Check how the target stores the key with each command, and that it is cleared for commands without data.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)),
    INVALIDATION_NOT_AGREED(Area.KEYS
            .rule(
                    "Send with Invalidate was used though it was ruled out",
                    "The private data of the set-up refused remote invalidation, and a Send with Invalidate followed all the same.",
                    "Check that the sender reads the peer's private data; in iSER the bits are negative.")
            .needs(Need.PROTOCOL));

    private final Definition definition;

    KeyRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
