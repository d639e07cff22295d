package org.rdmascope.packet.decode;

import org.rdmascope.model.Address;

/** An ARP or neighbour discovery message. */
public final class AddressQuery extends Packet {
    public final Address asker;
    public final Address target;
    public final boolean isAnswer;

    AddressQuery(Address asker, Address target, boolean isAnswer) {
        this.asker = asker;
        this.target = target;
        this.isAnswer = isAnswer;
    }
}
