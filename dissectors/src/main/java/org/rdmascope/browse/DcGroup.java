package org.rdmascope.browse;

import org.rdmascope.model.ConnectionResult;
import org.rdmascope.output.stats.DcStatistics;

/** The DC episodes between one initiator and one target. */
public record DcGroup(String initiator, String target, long episodes, long refusals, long firstFrame) {

    static DcGroup of(ConnectionResult episode, ConnectionResult.Dc dc) {
        return new DcGroup(
                party(episode.active()),
                party(episode.passive()),
                1,
                dc.refusals(),
                episode.first().frame());
    }

    private static String party(ConnectionResult.End end) {
        return new DcStatistics.Party(end.address(), end.qp()).toString();
    }

    public boolean holds(ConnectionResult connection) {
        return connection.dc() != null
                && party(connection.active()).equals(initiator)
                && party(connection.passive()).equals(target);
    }

    public String name() {
        return initiator + " → " + target;
    }

    DcGroup plus(DcGroup other) {
        return new DcGroup(
                initiator,
                target,
                episodes + other.episodes,
                refusals + other.refusals,
                Math.min(firstFrame, other.firstFrame));
    }
}
