package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.SessionResult;
import org.rdmascope.text.Words;

/** The time line of a storage session, whatever the report's format. */
public final class SessionStory {
    private SessionStory() {}

    public static String heading(SessionResult session) {
        return "Session (" + session.protocol() + ") of " + session.initiator() + " with " + session.target()
                + (session.targetName() == null ? "" : ", " + session.targetName()) + ": " + Words.of(session.state())
                + (session.reconnects() == 0 ? "" : ", " + Words.count(session.reconnects(), "reconnect"))
                + (session.outageNanos() == 0 ? "" : ", I/O out for " + Words.duration(session.outageNanos()));
    }

    /** The first {@code most} events, each under its time from {@code origin}. */
    public static List<Line> lines(SessionResult session, long origin, int most) {
        List<Line> lines = new ArrayList<>();
        session.events().stream()
                .limit(most)
                .forEach(event -> lines.add(new Line(
                        Words.duration(event.at().time() - origin),
                        event.inFull().and(" #{frame}").frame(event.at().frame()))));
        long more = session.events().size() - lines.size() + session.eventsLeftOut();
        if (more > 0) {
            lines.add(new Line("", "and " + Words.count(more, "more event")));
        }
        return lines;
    }
}
