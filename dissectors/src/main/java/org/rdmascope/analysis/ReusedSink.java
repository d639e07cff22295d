package org.rdmascope.analysis;

import org.rdmascope.transport.event.Operation;

/** A command's READ names the sink STag of an earlier one, from that frame, so nothing was registered for it. */
public record ReusedSink(Operation read, long firstUsedIn) {}
