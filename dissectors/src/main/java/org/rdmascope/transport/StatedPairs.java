package org.rdmascope.transport;

import org.rdmascope.model.Address;

/** What hosts say of their queue pairs' partners. Numbers get reused, so packets that contradict it have the last word. */
public interface StatedPairs {
    int NONE = -1;

    /** The queue pair at {@code peer} that {@code qp} at {@code host} is connected to at that time, or {@link #NONE}. */
    int partnerOf(Address host, int qp, Address peer, long time);
}
