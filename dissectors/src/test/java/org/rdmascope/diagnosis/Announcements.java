package org.rdmascope.diagnosis;

import java.util.List;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.rule.Rule;

final class Announcements {
    private Announcements() {}

    /** An engine that adds each finding's rule to the list when it is announced. */
    static Engine into(List<Rule> announced) {
        Bus results = new Bus()
                .on(Finding.Onset.class, onset -> announced.add(onset.finding().rule()));
        return new Engine(Options.DEFAULT, results, null);
    }
}
