package org.rdmascope.model.path;

import java.util.List;

/** All that the taps showed, for the checks. It comes after the last frame, and before the open connections are closed. */
public record PathsKnown(TapsResult taps, List<PathHop> hops) {}
