package org.rdmascope.browse;

import org.rdmascope.output.stats.DcStatistics;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.DcEpisode;
import org.rdmascope.transport.event.Endpoint;

/** The DC episodes between one initiator and one target. */
public record DcGroup(String initiator, String target, long episodes, long refusals, long firstFrame) {
    /** The column of a connection's row that holds its group's {@link #name()}. */
    public static final String KEY = "dc_group";

    static DcGroup of(Connection episode, DcEpisode dc) {
        return new DcGroup(
                party(episode.active), party(episode.passive), 1, dc.refusals.count(), episode.start.frame());
    }

    private static String party(Endpoint end) {
        return new DcStatistics.Party(end.address, end.qp).toString();
    }

    static String name(Connection episode) {
        return party(episode.active) + " → " + party(episode.passive);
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
