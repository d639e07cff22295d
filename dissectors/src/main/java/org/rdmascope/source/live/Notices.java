package org.rdmascope.source.live;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What a capture's threads have to tell the user, each thing once. */
final class Notices implements Consumer<String> {
    private static final int MOST = 64;

    private final Set<String> told = new HashSet<>();
    private final List<String> waiting = new ArrayList<>();

    @Override
    public synchronized void accept(String notice) {
        if (told.size() < MOST && told.add(notice)) {
            waiting.add(notice);
        }
    }

    synchronized List<String> take() {
        List<String> taken = List.copyOf(waiting);
        waiting.clear();
        return taken;
    }
}
