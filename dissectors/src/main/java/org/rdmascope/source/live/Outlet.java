package org.rdmascope.source.live;

import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/** Where a feed puts what it captures. */
interface Outlet {
    /** Returns whether more packets are wanted. It may wait for room. */
    boolean accept(Frame frame) throws WriteFailure;

    void accept(CustomBlock block) throws WriteFailure;

    /** All that the source has counted so far. */
    void setDrops(long count);

    boolean hasPackets();

    /** Whether it wants no more packets. */
    boolean isComplete();
}
