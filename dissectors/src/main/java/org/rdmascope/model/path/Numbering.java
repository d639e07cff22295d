package org.rdmascope.model.path;

/** How a sentence about a hop numbers its frames. A report keeps to one way. */
public enum Numbering {
    /** As the packet list does, where several files are read as one. */
    CAPTURE,
    /** As the upstream tap's own file does. */
    TAP
}
