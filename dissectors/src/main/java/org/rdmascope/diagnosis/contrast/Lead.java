package org.rdmascope.diagnosis.contrast;

/** Where to look, given the kind of thing that sets the failures apart. */
enum Lead {
    HOST("Look at that host: its adapter, its cable, its switch port and its own log."),
    SETTINGS("Compare the settings and the permissions of that host with those of the others."),
    USER("Compare that user's permissions and groups at the server with those of the others."),
    PATH("Look at the links and switches that only this traffic crosses."),
    CLASS(
            "Look for a filter, a queue or a missing setting that treats this class of packets differently, on the switches and at the peer."),
    TERMS("Set the connection up as the working ones were, one parameter at a time."),
    CONNECTION("Look at the state of that queue pair or socket at both ends."),
    SIZE("Look for a limit at that size: an MTU, a buffer, or the largest transfer that the peer allows."),
    MEMORY("Look at how the memory behind those requests was registered, and whether it still is."),
    STORAGE("Look at that part of the storage in the target's log."),
    MECHANISM(
            "Look at how the drivers and the firmware at both ends handle that kind of request, and try to avoid it as a test."),
    IDLENESS(
            "Look for a firewall, a NAT or a peer that forgets a connection after it has been idle, and try keep-alives."),
    COUNT("Look for a queue or a table that runs out at that value.");

    final String advice;

    Lead(String advice) {
        this.advice = advice;
    }
}
