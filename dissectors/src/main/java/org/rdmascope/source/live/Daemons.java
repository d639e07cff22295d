package org.rdmascope.source.live;

/** The threads of a capture may be blocked for good in a read, and must not keep the program from ending. */
final class Daemons {
    private Daemons() {}

    static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
