package org.rdmascope.model.rule;

/** Refused accesses, and misuses of memory keys. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum KeyRule implements Rule {
    REMOTE_ACCESS_ERROR(Area.KEYS
            .rule(
                    "The responder refused access to its memory",
                    "The key was not valid, the range was outside its memory region, or the region does not allow that kind of access. The refusal ends the connection.",
                    "On the host that refused, compare the key, address and length with the registration, its access flags and its protection domain. Look also for a deregistration or a local invalidation, which sends no packet.")
            .needs(Need.ANSWERS)
            .is(Symptom.REFUSED_ACCESS)
            .explains(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.SILENCE)),
    KEY_USED_AFTER_INVALIDATE(Area.KEYS
            .rule(
                    "A key was used after its invalidation",
                    "The requester ended the key's life with a Send with Invalidate, and then sent a new request with that key.",
                    "Find the work request that was posted after the Send with Invalidate. Often a command's completion is posted before its last data transfer.")
            .needs(Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_USED_AFTER_COMPLETION(Area.KEYS
            .rule(
                    "A key was used after its command completed",
                    "The command that offered the key had completed, so the key's owner was free to invalidate it and reuse the memory. The access may work and still corrupt data.",
                    "Have the target post its completion after the last READ or WRITE of the command.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_STALE_TAG(Area.KEYS
            .rule(
                    "An outdated key was used",
                    "The memory region had been registered again, which changes the key's last byte, and a later request still carries the old key.",
                    "Look for a cached key on the requester, or for a command that the initiator gave up while the target still worked on it.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_OUT_OF_BOUNDS(Area.KEYS
            .rule(
                    "An access lies outside the command's buffer",
                    "The address and length of the request fit none of the buffers that open commands offered with this key.",
                    "Compare the request's address and length with the buffer in the command, and check how the target computes them. For iSER writes, check how both sides count immediate data.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_WRONG_DIRECTION(Area.KEYS
            .rule(
                    "A buffer was accessed in the wrong direction",
                    "A command offered a buffer to be read and it was written, or the reverse. Linux initiators allow both, so the access often succeeds.",
                    "Check how the target derives the direction from the command.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)
            .explains(Symptom.REFUSED_ACCESS)),
    KEY_SHARED(Area.KEYS
            .rule(
                    "One key serves many commands",
                    "Command after command offers the same key, so it is a global or long-lived one, and a use after its command cannot be detected. It gives the peer access to more than one command's buffer.",
                    "If that is not intended, turn on registration for every command (always_register for iSER, register_always for NVMe and SRP).")
            .needs(Need.PROTOCOL)),
    READ_SINK_REUSED(Area.KEYS
            .rule(
                    "A READ sink is used again with no new registration",
                    "On iWARP a target registers the buffer that it reads into, and each fast registration changes the last byte of the STag. This STag served one READ after another, so it is long-lived, or its registration was left out. That is legal, and lets the initiator write to that memory in between.",
                    "If each READ is meant to have its own invalidation and fast registration, check that the target posts them, and that it changes the key.")
            .needs(Need.PROTOCOL)),
    WRONG_KEY_INVALIDATED(Area.KEYS
            .rule(
                    "A completion invalidated another command's key",
                    "The completion's Send with Invalidate names a key that its command did not offer. Linux initiators treat that as fatal.",
                    "Check how the target stores the key with each command, and that it is cleared for commands without data.")
            .needs(Need.PROTOCOL, Need.UNBROKEN)),
    INVALIDATION_NOT_AGREED(Area.KEYS
            .rule(
                    "Send with Invalidate was used though it was ruled out",
                    "The private data of the set-up refused remote invalidation, and a Send with Invalidate followed all the same.",
                    "Check that the sender reads the peer's private data. In iSER, a bit that is set means that the feature is not supported.")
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
