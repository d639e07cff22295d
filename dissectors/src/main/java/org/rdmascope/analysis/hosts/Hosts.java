package org.rdmascope.analysis.hosts;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Side;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.transport.StatedPairs;
import org.rdmascope.transport.event.Connection;

/** The way in to the hosts' evidence. Until a snapshot comes, it costs a run nothing. */
public final class Hosts implements StatedPairs {
    private final Bus events;
    private @Nullable HostEvidence evidence;

    public Hosts(Bus events) {
        this.events = events;
    }

    /** Takes a block that is a snapshot, and ignores any other. {@code frames} is how many have been analysed. */
    public void accept(CustomBlock block, long frames) {
        if (HostBlock.isOne(block)) {
            if (evidence == null) {
                evidence = new HostEvidence(events, frames > 0);
            }
            evidence.accept(block);
        }
    }

    @Override
    public int partnerOf(Address host, int qp, Address peer, long time) {
        return evidence == null ? NONE : evidence.owners.partnerOf(host, qp, peer, time);
    }

    /** Gives the connection's ends their owners and ports, as far as they are known by now. */
    public void identify(Connection connection) {
        if (evidence != null) {
            evidence.owners.identify(connection);
        }
    }

    /** The same for the last time. Its tracker is done with it, so it also gets the queue pairs that no packet named. */
    public void identifyAtEnd(Connection connection) {
        if (evidence != null) {
            evidence.owners.identifyAtEnd(connection);
        }
    }

    /** Puts the registration that the key's host reported in place of an inferred one. */
    public ChainResult withRegistration(Connection connection, ChainResult chain, Side owner) {
        return evidence == null ? chain : evidence.regions.withRegistration(connection, chain, owner);
    }

    public boolean hasSnapshots() {
        return evidence != null;
    }

    /** Publishes the events of this package, once every connection has been closed. The times are the frames'. */
    public void finish(long firstTime, long lastTime) {
        if (evidence != null) {
            evidence.finish(firstTime, lastTime);
        }
    }
}
